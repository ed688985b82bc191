package io.github.stancekit.evidence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Encoder;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.joint.Ensemble;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an {@link EvidenceModel} is stored. */
final class EvidenceFile {
  private static final String KIND = "evidence";

  /** A kind of its own, as a release that knows no second reading would answer without it. */
  private static final String BLENDED = "blended-evidence";

  private EvidenceFile() {}

  static void write(
      ModelWriter out,
      Inputs inputs,
      @Nullable Encoder encoder,
      Ensemble ensemble,
      @Nullable SecondReading second) {
    if (!(inputs.candidates() instanceof UsualCandidates)) {
      throw new StanceException(
          "your own candidates cannot be saved; save Candidates.sentences().in(model), and set yours again after loading");
    }
    Map<String, Integer> frequencies = inputs.corpus().frequencies();
    out.kind(second == null ? KIND : BLENDED, ModelCard.ARTIFACT)
        .setting("candidates", inputs.candidates())
        .setting("texts", inputs.corpus().texts())
        .strings("stems", List.copyOf(frequencies.keySet()))
        .strings("frequencies", frequencies.values().stream().map(String::valueOf).toList());
    ensemble.write(out);
    if (encoder != null) {
      encoder.writeTo(out.part("encoder"));
    }
    StanceModel reader = inputs.reader();
    if (reader != null) {
      out.part("reader").model(reader);
    }
    if (second != null) {
      second.write(out.part("second"));
    }
  }

  /** Opens a saved evidence model that has a second reading. */
  public static final class BlendedLoader implements ModelLoader {
    @Override
    public String kind() {
      return BLENDED;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return new Loader().load(in);
    }
  }

  /** Opens a saved evidence model. Only {@link java.util.ServiceLoader} calls it. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return Owned.closingOnFailure(
          owned -> {
            Encoder encoder = in.has("encoder") ? owned.add(in.part("encoder").encoder()) : null;
            Ensemble ensemble = Ensemble.read(in, encoder);
            StanceModel reader = in.has("reader") ? owned.add(in.part("reader").model()) : null;
            return new EvidenceModel(
                ModelCard.read(in),
                new Inputs(candidates(in), new Wordings(encoder), corpus(in), reader),
                encoder,
                ensemble,
                in.has("second")
                    ? SecondReading.read(in.part("second"), in.scheme().size(), owned)
                    : null,
                owned);
          });
    }

    private static Candidates candidates(ModelReader in) {
      String name = in.setting("candidates");
      try {
        return Candidates.parse(name);
      } catch (BadInputException e) {
        throw in.corrupt("its candidates " + Texts.quote(name) + " are unknown");
      }
    }

    private static TermWeights corpus(ModelReader in) {
      int texts = Integer.parseInt(in.setting("texts"));
      List<String> stems = in.strings("stems");
      List<String> counts = in.strings("frequencies");
      Map<String, Integer> frequencies = new HashMap<>();
      for (int i = 0; i < stems.size(); i++) {
        frequencies.put(stems.get(i), Integer.valueOf(counts.get(i)));
      }
      if (texts < 0
          || frequencies.values().stream().anyMatch(count -> count < 0 || count > texts)) {
        throw in.corrupt("its word counts are impossible");
      }
      return new TermWeights(frequencies, texts);
    }
  }
}
