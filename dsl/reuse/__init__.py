"""What is kept between checks, so that an edit or a house rule costs only what it touches. Only `dsl` uses it."""
