package io.github.stancekit.framing;

import io.github.stancekit.Document;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.OpinionFrame.Flag;
import io.github.stancekit.Span;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.internal.english.Inflections;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.syntax.ParsedDocument;
import io.github.stancekit.syntax.Sentence;
import io.github.stancekit.syntax.TextAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Extracts source, predicate and opinion from English text, after Luo, Card and Jurafsky (2020),
 * with direct quotations and "according to" added. It needs no download and is thread-safe.
 *
 * <pre>{@code
 * for (OpinionFrame frame : new OpinionFrameExtractor().extract("Critics claim that it failed.")) {
 *   System.out.println(frame.sourceName() + " " + frame.statement() + " " + frame.devices());
 * }
 * }</pre>
 */
public final class OpinionFrameExtractor {
  private static final int BATCH = 32;

  private final TextAnalyzer analyzer;
  private final DeviceMatcher devices;
  private final @Nullable TopicKeywords keywords;
  private final boolean keepFlagged;
  private final String description;

  /** The built-in parser and lexicon, with no topic filter and no flagged frames. */
  public OpinionFrameExtractor() {
    this(builder());
  }

  private OpinionFrameExtractor(Builder builder) {
    analyzer = builder.analyzer;
    devices = new DeviceMatcher(builder.lexicon);
    keywords = builder.keywords;
    keepFlagged = builder.keepFlagged;
    boolean standard =
        List.copyOf(builder.lexicon.entries())
            .equals(List.copyOf(FramingLexicon.standard().entries()));
    description =
        "%s lexicon of %d framing devices and %s"
            .formatted(
                standard ? "the standard" : "a custom",
                builder.lexicon.entries().size(),
                keywords == null ? "no topic filter" : keywords);
  }

  /** Starts from the built-in parser and lexicon, with no topic filter. */
  public static Builder builder() {
    return new Builder();
  }

  /** The frames of a document, with offsets into {@link Document#text}. The title is not read. */
  public List<OpinionFrame> extract(Document document) {
    return extract(document.text(), analyzer.analyze(document.text()));
  }

  /** The frames of a text, in order. A blank text has none. */
  public List<OpinionFrame> extract(String text) {
    return Texts.isBlank(text) ? List.of() : extract(Document.of(text));
  }

  /** Passes on each article with its frames, in order. Articles are parsed on all the cores. */
  public void extract(Stream<Article> articles, BiConsumer<Article, List<OpinionFrame>> action) {
    Batches.map(
            articles,
            BATCH,
            batch -> batch.parallelStream().map(a -> Map.entry(a, extract(a.text()))).toList())
        .forEachOrdered(found -> action.accept(found.getKey(), found.getValue()));
  }

  /** The frames of a text that another parser has analyzed. */
  public List<OpinionFrame> extract(ParsedDocument document) {
    return extract(document.text(), document.sentences());
  }

  private List<OpinionFrame> extract(String text, List<Sentence> sentences) {
    Tree tree = new Tree(text, sentences);
    Quotations quotations = new Quotations(tree);
    List<Attribution> attributions =
        Guesses.revise(tree, quotations, Attributions.in(tree, quotations));
    Filters filters = new Filters(tree, quotations, attributions);
    Mentions names = new Mentions(tree, quotations, attributions);
    Statements statements = new Statements(tree, quotations, names);
    List<OpinionFrame> frames = new ArrayList<>();
    for (Attribution attribution : attributions) {
      Set<Flag> flags = filters.of(attribution);
      // A user's own predicate is taken to embed a statement.
      if (!Cue.embedsStatement(attribution.lemma())
          && devices.hasPredicate(tree.word(attribution.cue()))) {
        flags.remove(Flag.NO_STATEMENT);
      }
      String statement = statements.of(attribution);
      if (keywords != null && !keywords.matches(statement)) {
        flags.add(Flag.OFF_TOPIC);
      }
      if (keepFlagged || flags.isEmpty()) {
        OpinionFrame.Builder frame = describe(tree, names, attribution).statement(statement);
        flags.forEach(frame::flag);
        frames.add(frame.build());
      }
    }
    return List.copyOf(frames);
  }

  private OpinionFrame.Builder describe(Tree tree, Mentions names, Attribution attribution) {
    String lemma = lemma(tree, attribution);
    OpinionFrame.Builder frame =
        OpinionFrame.builder(predicate(tree, attribution), tree.span(attribution.opinion()))
            .kind(attribution.kind())
            .lemma(lemma)
            .devices(devices.in(tree, attribution, lemma));
    Attribution.Source source = attribution.source();
    return source == null || source.range().isEmpty()
        ? frame
        : frame.source(tree.span(source.range()), names.of(source));
  }

  private static List<Span> predicate(Tree tree, Attribution attribution) {
    List<Integer> words = attribution.predicate();
    return words.size() == 2 && words.get(1) == attribution.cue() + 1
        ? List.of(tree.span(new Range(attribution.cue(), attribution.cue() + 2)))
        : words.stream().map(tree::span).toList();
  }

  /** Listed words come with their lemma; only for the others is the lemmatizer asked. */
  private static String lemma(Tree tree, Attribution attribution) {
    int cue = attribution.cue();
    String word = tree.word(cue);
    if (Inflections.isListed(word) || !tree.is(cue, "VERB") || word.equals("according")) {
      return attribution.lemma();
    }
    return tree.token(cue).lemma().toLowerCase(Locale.ROOT)
        + attribution.lemma().substring(word.length());
  }

  /** Tells whether keywords choose the opinions that are on the topic. */
  public boolean hasKeywords() {
    return keywords != null;
  }

  /** Names the lexicon and the topic filter, in words for a methods section. */
  @Override
  public String toString() {
    return description;
  }

  /** Options of a {@link OpinionFrameExtractor}. */
  public static final class Builder {
    private TextAnalyzer analyzer = TextAnalyzer.english();
    private FramingLexicon lexicon = FramingLexicon.standard();
    private @Nullable TopicKeywords keywords;
    private boolean keepFlagged;

    private Builder() {}

    /** Uses another parser. */
    public Builder analyzer(TextAnalyzer analyzer) {
      this.analyzer = analyzer;
      return this;
    }

    /** Marks these devices in place of the standard ones. */
    public Builder lexicon(FramingLexicon lexicon) {
      this.lexicon = lexicon;
      return this;
    }

    /** Flags opinions without one of these keywords as off topic. */
    public Builder keywords(TopicKeywords keywords) {
      this.keywords = keywords;
      return this;
    }

    /** Whether to return the frames that fail a filter too, with their flags. The default is no. */
    public Builder keepFlagged(boolean keepFlagged) {
      this.keepFlagged = keepFlagged;
      return this;
    }

    /** Makes the extractor, which is thread-safe. */
    public OpinionFrameExtractor build() {
      return new OpinionFrameExtractor(this);
    }
  }
}
