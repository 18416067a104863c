"""OCR: from images of pages to words with their boxes.

`pool` reads a file's pages in parallel, through `cache`. For one page, `page` runs `deskew` and
`cards`, then `recognition` (`preparation`, `two_passes`, `bilingual`, `noise`), then `word_boxes`.
`patches` reads the drawn parts of a page that has a text layer. `tesseract` reads for them all,
with the `processes` that it keeps running.
"""
