metrics: [metrics.json]
