package io.github.stancekit.taxonomy;

import io.github.stancekit.Polarity;

/**
 * One step of inference, to the object with the id {@code to}. The stance passes unchanged (favor),
 * with accept and reject swapped (against), or as no stance (none).
 */
record Link(String to, Polarity side) {}
