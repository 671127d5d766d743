"""Who a member of staff is: accounts, passwords, badges and one-time codes."""
