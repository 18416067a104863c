"""OCR: from images of pages to words with their boxes.

`pool` reads a file's pages in parallel, through `cache`. For one page, `page` runs `deskew` and
`cards`, then `recognition` (`background`, `line_filter`, `two_passes`, `noise`), then `word_boxes`.
"""
