"""What every layer uses: errors, the cache, streams of batches and signatures."""
