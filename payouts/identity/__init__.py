"""Who a person is: their details, knowing them again, and checks of identity."""
