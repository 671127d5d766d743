"""The API's routes for tables, hands, devices, disputes and reports."""
