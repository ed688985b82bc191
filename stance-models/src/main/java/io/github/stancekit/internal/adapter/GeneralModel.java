package io.github.stancekit.internal.adapter;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.english.ForeignText;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.serving.Serving;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An adapter for any text and target, as the shipped ones are. Its outputs are support, refute,
 * comment and unrelated, and it checks the input that no training covers.
 */
final class GeneralModel extends AdapterModel implements PassageReader {
  private static final Logger LOG = LoggerFactory.getLogger(GeneralModel.class);
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;

  private final AtomicBoolean warnedOfLanguage = new AtomicBoolean();
  private final AtomicBoolean warnedOfQuestion = new AtomicBoolean();

  GeneralModel(AdapterFile file, Serving serving) {
    super(file, serving);
  }

  @Override
  List<Prediction> read(List<Query> queries, LabelScheme scheme, Readout readout) {
    List<Prediction> answers = super.read(queries, scheme, readout);
    return IntStream.range(0, queries.size())
        .mapToObj(
            i ->
                labelByRule(queries.get(i))
                    .map(label -> Distribution.certain(FOUR, FOUR.get(label)).to(scheme))
                    .map(answers.get(i)::withDistribution)
                    .orElse(answers.get(i)))
        .toList();
  }

  private Optional<String> labelByRule(Query query) {
    String text = query.document().fullText();
    if (Unanswerable.hasNoWords(text)) {
      return Optional.of("unrelated");
    }
    if (file.checks() == InputChecks.ENGLISH
        && !warnedOfLanguage.get()
        && ForeignText.isPlainlyNotEnglish(text)
        && !warnedOfLanguage.getAndSet(true)) {
      LOG.warn(
          "{} is not English, the only language that this model knows; name one that does (option model multilingual)",
          Texts.quote(text));
    }
    if (!Unanswerable.isOpenQuestion(query.target().text())) {
      return Optional.empty();
    }
    if (!warnedOfQuestion.getAndSet(true)) {
      LOG.warn(
          "{} has no yes or no answer, so no text takes a side on it; state one answer as a claim",
          Texts.quote(query.target().text()));
    }
    return Optional.of("comment");
  }

  @Override
  public StanceModel inFourLabels() {
    Readout four =
        new Readout(List.of(0, 1, 2, 3), file.readout().offsets(), file.readout().temperature());
    return new StanceModel() {
      @Override
      public LabelScheme scheme() {
        return FOUR;
      }

      @Override
      public List<Prediction> predict(List<Query> queries) {
        return answer(queries, FOUR, four);
      }

      @Override
      public Map<String, String> provenance() {
        return file.card().provenance();
      }
    };
  }
}
