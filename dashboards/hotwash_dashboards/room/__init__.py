"""The room: the one widget that shows the boards, and the servers that run it."""
