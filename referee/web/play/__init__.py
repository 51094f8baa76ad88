"""Game night: the page of `referee play`. Its routes are private, and may change in any release."""
