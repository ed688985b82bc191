package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.taxonomy.FrameLabels;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "infer",
    description =
        "Finds stances toward a taxonomy's frames, and carries them to its claims and topic.",
    footer = {"", "Example:", "  stance infer posts.csv --taxonomy uniforms.json"})
final class InferCommand implements Runnable {
  private static final String LABELS = "labels";

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Texts, or only ids and frame labels as in CoVaxFrames.")
  private @Nullable Path file;

  @Option(names = "--text", paramLabel = "TEXT", description = "One text, in place of a file.")
  private @Nullable String text;

  @Option(
      names = "--taxonomy",
      paramLabel = "PATH",
      required = true,
      description = "A JSON file, or a folder laid out like CoVaxFrames.")
  private Path taxonomyPath = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "frame|claim",
      description = "What the model is asked about. Default: frame.")
  private StanceObject.@Nullable Type from;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The most frames to ask about for a text. Default: 5.")
  private @Nullable Integer top;

  @Option(
      names = "--min-similarity",
      paramLabel = "X",
      description = "A frame less similar to the text is not evoked. Default: 0.2.")
  private @Nullable Double minimum;

  @Option(
      names = "--words-only",
      description = "Find frames by shared words, with no sentence encoder.")
  private boolean wordsOnly;

  @Option(
      names = "--no-direct",
      description = "Do not also ask about the topic itself. For a model trained on frames alone.")
  private boolean noDirect;

  @Option(
      names = "--label-column",
      paramLabel = "NAME",
      description =
          "Use the frame labels in this column, such as {\"F1\": \"Accept\"}, and no model.")
  private @Nullable String labelsColumn;

  @Mixin ColumnOptions columns;
  @Mixin ModelOptions model;
  @Mixin FormatOptions format;

  @Override
  public void run() {
    if ((file == null) == (text == null)) {
      throw new BadInputException("give either a FILE or --text");
    }
    Taxonomy taxonomy = Taxonomy.read(taxonomyPath);
    if (file == null) {
      detect(taxonomy, Stream.of(Map.entry("1", Document.of(Objects.requireNonNull(text)))));
      return;
    }
    DatasetReader reader = columns.reader().build();
    try (Table table = reader.open(file)) {
      if (labelsColumn != null || hasOnlyLabels(table)) {
        String column = Objects.requireNonNullElse(labelsColumn, LABELS);
        // Such a file may have no texts, so the labels stand in as the column that must exist.
        RowMapping ids = columns.reader().textColumn(column).build().mapping(table);
        InferenceRows.print(
            format.orByTerminal(),
            table
                .rows()
                .filter(ids::selects)
                .map(row -> Map.entry(ids.id(row), FrameLabels.infer(taxonomy, row, column))));
        return;
      }
      RowMapping mapping = reader.mapping(table);
      detect(
          taxonomy,
          table
              .rows()
              .filter(mapping::selects)
              .map(row -> Map.entry(mapping.id(row), mapping.document(row))));
    }
  }

  private static boolean hasOnlyLabels(Table table) {
    return table.has(LABELS)
        && table.columns().stream()
            .allMatch(name -> name.matches("(?i)\\s*(id|split|.*labels)\\s*"));
  }

  private void detect(Taxonomy taxonomy, Stream<Map.Entry<String, Document>> rows) {
    try (StanceModel opened = model.open();
        Encoder encoder = wordsOnly ? null : SentenceEncoder.load()) {
      Retrieval retrieval = encoder == null ? Retrieval.byWords() : Retrieval.byEncoder(encoder);
      retrieval = top == null ? retrieval : retrieval.withTop(top);
      retrieval = minimum == null ? retrieval : retrieval.withMinSimilarity(minimum);
      IndirectDetector.Builder builder =
          IndirectDetector.builder(taxonomy, opened).retrieval(retrieval).direct(!noDirect);
      IndirectDetector detector = (from == null ? builder : builder.from(from)).build();
      Queue<String> ids = new ArrayDeque<>();
      Stream<Document> texts = rows.peek(row -> ids.add(row.getKey())).map(Map.Entry::getValue);
      InferenceRows.print(
          format.orByTerminal(),
          detector.infer(texts).map(answer -> Map.entry(ids.remove(), answer)));
    }
  }
}
