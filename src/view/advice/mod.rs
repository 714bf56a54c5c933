//! What a run shows that its program could do better.
