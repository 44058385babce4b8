"""How each of the Validation board's views is worked out."""

PARAGRAPHS = {
    "verdict": [
        "Valid: every measure's 90% interval for the mean difference lies inside its range. Invalid: some measure's "
        "Bonferroni 95% interval lies wholly outside. Anything else is inconclusive.",
        "The paper's t and T² tests ask only whether the difference could be zero, which a small or noisy study "
        "passes easily. The limits of agreement, the mean ± 1.96 standard deviations, hold about 95% of single cases.",
    ],
    "risk": [
        "The user's risk is that a system outside the range is called valid; it is greatest at the edge. The "
        "builder's risk is that a system inside it is not called valid; it is least in the middle.",
        "Both are for this measure alone, and are integrated over the spread that a sample could show.",
    ],
    "breakdown": [
        "Each group has its own mean difference and t interval. Many different numbers are cut into quarters. "
        "The draw picks cases at random within each group, keeping the groups' shares."
    ],
    "agreement": [
        "Williams' index is how often the system matches an expert, over how often two experts match. Kappa is "
        "agreement beyond chance; the linear and quadratic kappas give credit for near misses. Their intervals "
        "come from leaving out one case at a time.",
        "The two-way intraclass correlation (ICC) is the share of the spread that lies between cases. Consistency "
        "forgives a rater who is always harsher; agreement does not. ICC(k) is for the raters' mean.",
    ],
    "accuracy": [
        "The bounds are exact (Clopper and Pearson). With no errors in n cases, the rate is below 1 − 0.05^(1/n)."
    ],
    "turing": [
        "In each case, the system's mean grade is set against the experts'. The interval is the paired t over cases."
    ],
}
