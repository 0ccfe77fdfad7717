"""Cards and forms for major battles."""
