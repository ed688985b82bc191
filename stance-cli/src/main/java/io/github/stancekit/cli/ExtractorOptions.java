package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.framing.FramingLexicon;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.framing.TopicKeywords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that set up frame extraction. */
final class ExtractorOptions {
  @Option(
      names = "--keywords",
      paramLabel = "STEM",
      split = ",",
      description = "Keep opinions with a word that starts so. Default: no topic filter.")
  private List<String> keywords = new ArrayList<>();

  @Option(names = "--climate-keywords", description = "Use the global-warming stems of Luo et al.")
  private boolean climate;

  @Option(
      names = "--lexicon",
      paramLabel = "FILE",
      description = "Devices to use in place of the standard ones.")
  private @Nullable Path lexicon;

  @Option(names = "--add-lexicon", paramLabel = "FILE", description = "Further devices.")
  private List<Path> additions = new ArrayList<>();

  OpinionFrameExtractor.Builder extractor() {
    if (climate && !keywords.isEmpty()) {
      throw new BadInputException("give only one of --keywords and --climate-keywords");
    }
    FramingLexicon devices =
        lexicon == null ? FramingLexicon.standard() : FramingLexicon.read(lexicon);
    for (Path addition : additions) {
      devices = devices.plus(FramingLexicon.read(addition));
    }
    OpinionFrameExtractor.Builder extractor = OpinionFrameExtractor.builder().lexicon(devices);
    if (climate || !keywords.isEmpty()) {
      extractor.keywords(climate ? TopicKeywords.climate() : TopicKeywords.of(keywords));
    }
    return extractor;
  }
}
