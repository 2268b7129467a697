rule argumentation:
    """Fine-tune and score the classifiers whose vectors are the argumentation features."""
    input:
        products_of(
            job
            for group in plan.config.feature_groups.values()
            for name in group.classifiers
            for job in plan.under(layout.score.replace("{experiment}", name))
        ),
