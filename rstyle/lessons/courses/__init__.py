"""What the commands do with a lesson's file, and with a folder of them."""
