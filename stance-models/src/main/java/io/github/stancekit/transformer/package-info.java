/**
 * Pretrained transformers put to your data. {@link
 * io.github.stancekit.transformer.TransformerTrainer} fine-tunes one on labels, {@link
 * io.github.stancekit.transformer.Distillation} on another model's answers, and {@link
 * io.github.stancekit.transformer.SentenceEncoder} uses one frozen.
 */
@NullMarked
package io.github.stancekit.transformer;

import org.jspecify.annotations.NullMarked;
