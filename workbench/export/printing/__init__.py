"""Components on paper or a virtual table. Python words them and lays out the pages, and Typst draws them."""
