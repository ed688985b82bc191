/**
 * Stance carried from frames to claims to a topic (Weinzierl and Harabagiu, 2024). A {@link
 * io.github.stancekit.taxonomy.Taxonomy} describes a debate, and an {@link
 * io.github.stancekit.taxonomy.IndirectDetector} applies it to texts with any model.
 */
@NullMarked
package io.github.stancekit.taxonomy;

import org.jspecify.annotations.NullMarked;
