"""What leaves the room: the briefing, the workbook and the CSV."""
