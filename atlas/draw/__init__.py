"""Maps, charts and pictures. `figure`, `geometry`, `regions`, `style` and `stylesheet` need no drawing library."""
