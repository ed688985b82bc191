package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.syntax.Conllu;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "frames",
    description = "Finds who is said to believe what.",
    footer = {
      "",
      "Example:",
      "  stance frames --text \"A flawed study claims that the wall is safe.\""
    })
final class FramesCommand implements Runnable {
  @Mixin private ColumnOptions columns;
  @Mixin private ExtractorOptions extraction;
  @Mixin private ResultOptions result;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = InputOptions.FILE + " Or parses in a .conllu file.")
  private @Nullable Path file;

  @Option(names = "--text", paramLabel = "TEXT", description = "One text, in place of a file.")
  private @Nullable String text;

  @Option(names = "--all", description = "Keep the frames that fail a filter, with their flags.")
  private boolean all;

  @Override
  public void run() {
    if ((file == null) == (text == null)) {
      throw new BadInputException("give either a FILE or --text");
    }
    OpinionFrameExtractor extractor = extraction.extractor().keepFlagged(all).build();
    FormatOptions.Form form = result.form();
    result.stream(
        FrameRows.columns(form), printer -> print(extractor, new FrameRows(form, printer)));
  }

  private void print(OpinionFrameExtractor extractor, FrameRows rows) {
    if (text != null) {
      rows.print("1", extractor.extract(text));
    } else if (file != null && file.toString().matches("(?is).*\\.conllu(\\.gz)?")) {
      Conllu.read(file, document -> rows.print(document.id(), extractor.extract(document)));
    } else if (file != null) {
      try (Stream<Article> articles = columns.articles().build().read(file)) {
        extractor.extract(articles, (article, frames) -> rows.print(article.id(), frames));
      }
    }
  }
}
