"""Speed beside a peer, in one run. Each other module here has `cases()`, yielding Results."""
