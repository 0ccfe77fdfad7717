"""Both games as pure code: values and dice go in, and a frozen result with its working comes out."""
