package io.github.stancekit.llm;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a coder is told: the labels, what each means, rules for hard cases, and examples. */
public final class Codebook {
  /** A coded text. An empty target stands for whichever target is asked about. */
  record WorkedExample(String text, String target, Label label) {}

  final String instructions;
  final List<String> definitions;
  final List<String> rules;
  final List<WorkedExample> examples;
  private final LabelScheme scheme;

  private Codebook(Builder builder) {
    instructions = builder.instructions;
    scheme = builder.scheme();
    definitions =
        builder.labels.isEmpty()
            ? scheme.labels().stream().map(label -> usual(label.polarity())).toList()
            : List.copyOf(builder.definitions);
    rules = List.copyOf(builder.rules);
    examples = List.copyOf(builder.examples);
    Set<String> spellings = new HashSet<>();
    for (Label label : scheme.labels()) {
      String key = LabelSpelling.key(label.name());
      if (key.isEmpty()
          || label.name().matches("(?s).*[\"\\\\\\p{Cntrl}].*")
          || !spellings.add(key)) {
        throw new BadInputException(
            "the label "
                + Texts.quote(label.name())
                + " could not be told apart in an answer; name it with letters or digits of its own, and no quotation mark");
      }
    }
  }

  /** Returns the codebook for favor, against and neutral toward any topic, claim or frame. */
  public static Codebook defaults() {
    return builder()
        .rule("Code the author's own position, not the tone: an angry text can be in favor.")
        .rule("Reporting or quoting someone's view is not taking it.")
        .rule("Read sarcasm and rhetorical questions for what they mean.")
        .rule("A position may be clear although the target is never named.")
        .build();
  }

  /**
   * Reads a YAML or JSON file. A {@code .txt} or {@code .md} file is taken whole as instructions
   * for the labels favor, against and neutral.
   */
  public static Codebook read(Path file) {
    return CodebookFile.read(file);
  }

  /** Starts an empty codebook. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the labels, in order. */
  public LabelScheme scheme() {
    return scheme;
  }

  /** Returns a hash of the content, which a file's layout and comments do not change. */
  String sha256() {
    return Hashes.sha256(
        Json.write(
            List.of(
                instructions,
                scheme.labels().stream().map(l -> List.of(l.name(), l.polarity())).toList(),
                definitions,
                rules,
                examples.stream().map(e -> List.of(e.text, e.target, e.label)).toList())));
  }

  private static String usual(Polarity polarity) {
    return switch (polarity) {
      case FAVOR -> "The author supports the target or agrees with it.";
      case AGAINST -> "The author opposes the target or disagrees with it.";
      case NONE -> "The author takes no side, or writes about something else.";
    };
  }

  /** The parts of a {@link Codebook}. */
  public static final class Builder {
    private String instructions = "";
    private final List<Label> labels = new ArrayList<>();
    private final List<String> definitions = new ArrayList<>();
    private final List<String> rules = new ArrayList<>();
    private final List<WorkedExample> examples = new ArrayList<>();

    private Builder() {}

    /** Says what the texts are and what the study asks. Default: nothing. */
    public Builder instructions(String text) {
      instructions = Texts.strip(text);
      return this;
    }

    /**
     * Adds a label. A blank definition takes the usual one for its polarity. Default: favor,
     * against and neutral.
     */
    public Builder label(Label label, String definition) {
      labels.add(label);
      definitions.add(
          Texts.isBlank(definition) ? usual(label.polarity()) : Texts.strip(definition));
      return this;
    }

    /** Adds a rule for a hard case. */
    public Builder rule(String rule) {
      rules.add(Texts.strip(rule));
      return this;
    }

    /** Adds a text with its right label, which must have been added already. */
    public Builder example(String text, String label) {
      return example(text, "", label);
    }

    /** Adds an example that names its target, for a study of several targets. */
    public Builder example(String text, String target, String label) {
      if (Texts.isBlank(text)) {
        throw new BadInputException("an example has no text; give it one");
      }
      examples.add(new WorkedExample(Texts.strip(text), Texts.strip(target), scheme().get(label)));
      return this;
    }

    private LabelScheme scheme() {
      return labels.isEmpty() ? LabelScheme.FAVOR_AGAINST : LabelScheme.of(labels);
    }

    /** Makes the codebook, or refuses labels that could be mistaken for each other. */
    public Codebook build() {
      return new Codebook(this);
    }
  }
}
