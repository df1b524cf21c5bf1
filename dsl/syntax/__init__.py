"""From rules text to syntax trees."""
