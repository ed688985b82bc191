package io.github.stancekit.internal.torch;

import io.github.stancekit.Progress;
import io.github.stancekit.serving.Device;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one fine-tuning.
 *
 * @param warmup the share of the steps over which the learning rate rises
 * @param bfloat16 whether the products of the layers are taken in 16 bits
 * @param patience the epochs without a better validation score after which training stops
 * @param threads the processor threads to use, or 0 for one on each core
 * @param resumeFile where to keep the state that a killed run resumes from, less its suffix
 */
public record Recipe(
    int epochs,
    int maskedEpochs,
    int batchSize,
    double learningRate,
    double warmup,
    double weightDecay,
    double clipNorm,
    double dropout,
    int frozenLayers,
    boolean bfloat16,
    int patience,
    long seed,
    Device device,
    int threads,
    @Nullable Path resumeFile,
    Progress progress) {}
