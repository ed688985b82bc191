package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.llm.Codebook;
import io.github.stancekit.llm.LlmModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The flags that name a language model and say how to ask it. */
final class LlmOptions {
  @Spec private CommandSpec spec;

  @Option(
      names = "--llm",
      paramLabel = "URL",
      description =
          "Send the texts to this OpenAI-compatible endpoint. Any key comes from STANCEKIT_LLM_KEY.")
  private @Nullable String url;

  @Option(names = "--llm-model", paramLabel = "NAME", description = "The endpoint's model.")
  private @Nullable String model;

  @Option(
      names = "--codebook",
      paramLabel = "FILE",
      description = "Labels, definitions, rules and examples: YAML, JSON, or prose in .txt or .md.")
  private @Nullable Path codebook;

  @Option(
      names = "--llm-below",
      paramLabel = "CONFIDENCE",
      description = "Let the local model answer, and send only rows of lower confidence: 0.8.")
  @Nullable Double below;

  @Option(names = "--llm-estimate", description = "Print what the run would cost; send nothing.")
  boolean estimate;

  @Option(names = "--llm-max-requests", paramLabel = "N", description = "Stop after this many.")
  private @Nullable Long maxRequests;

  @Option(names = "--llm-max-tokens", paramLabel = "N", description = "Stop at this many in all.")
  private @Nullable Long maxTokens;

  @Option(
      names = "--llm-concurrency",
      paramLabel = "N",
      description = "Requests at once. Default: 8.")
  int concurrency = 8;

  @Option(names = "--llm-retries", paramLabel = "N", description = "For each row. Default: 6.")
  private @Nullable Integer retries;

  @Option(
      names = "--llm-timeout",
      paramLabel = "SECONDS",
      description = "For one reply. Default: 120.")
  private @Nullable Double timeout;

  @Option(
      names = "--llm-answer-tokens",
      paramLabel = "N",
      description = "The longest reply, with its reasoning. Default: 1024.")
  private @Nullable Integer answerTokens;

  @Option(
      names = "--llm-effort",
      paramLabel = "LEVEL",
      description = "How hard a reasoning model thinks: none, low, high. Default: its own.")
  private @Nullable String effort;

  @Option(
      names = "--llm-context",
      paramLabel = "TOKENS",
      description = "Refuse longer texts, for a server that would cut them.")
  private @Nullable Integer context;

  @Option(
      names = "--llm-cache",
      paramLabel = "FOLDER|none",
      description = "Where replies are kept. Default: ~/.cache/stancekit/llm.")
  private @Nullable String cache;

  /** Tells whether an endpoint is named, and refuses the other flags without one. */
  boolean wanted() {
    if (url == null) {
      for (OptionSpec option : parsed().matchedOptions()) {
        if (option.longestName().startsWith("--llm-")
            || option.longestName().equals("--codebook")) {
          throw new BadInputException(option.longestName() + " needs an endpoint; add --llm URL");
        }
      }
    }
    return url != null;
  }

  LlmModel.Builder builder() {
    LlmModel.Builder builder =
        LlmModel.builder(String.valueOf(url))
            .concurrency(concurrency)
            .evidence(
                parsed().hasMatchedOption("--evidence") || parsed().hasMatchedOption("--page"))
            .progress(Console.progress());
    Optional.ofNullable(model).ifPresent(builder::modelName);
    Optional.ofNullable(codebook).map(Codebook::read).ifPresent(builder::codebook);
    Optional.ofNullable(maxRequests).ifPresent(builder::maxRequests);
    Optional.ofNullable(maxTokens).ifPresent(builder::maxTokens);
    Optional.ofNullable(retries).ifPresent(builder::retries);
    Optional.ofNullable(timeout)
        .ifPresent(s -> builder.timeout(Duration.ofMillis((long) (1000 * s))));
    Optional.ofNullable(answerTokens).ifPresent(builder::answerTokens);
    Optional.ofNullable(effort).ifPresent(builder::effort);
    Optional.ofNullable(context).ifPresent(builder::contextTokens);
    return "none".equals(cache)
        ? builder
        : builder.cache(cache == null ? LlmModel.defaultCache() : Path.of(cache));
  }

  private ParseResult parsed() {
    return spec.commandLine().getParseResult();
  }
}
