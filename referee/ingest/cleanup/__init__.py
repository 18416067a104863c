"""Clean up OCR text: repair what is certain, flag the rest as doubts, and record each edit."""
