"""What every route shares, and the routes for staff and auditors."""
