"""From rules text to syntax trees, or to the mistakes in it. Outsiders use `parsing`."""
