"""French and English text: words, stems, numbers, dice notation, encodings and messages."""
