package io.github.stancekit.taxonomy;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.taxonomy.ObjectComparison.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Scores a model on test texts, directly and by each route that leads upward from its objects. */
final class Routes {
  private final Taxonomy taxonomy;
  private final Dataset frames;
  private final Dataset claims;
  private final Dataset topic;
  private final @Nullable Retrieval retrieval;

  Routes(Taxonomy taxonomy, Dataset test, @Nullable Retrieval retrieval) {
    this.taxonomy = taxonomy;
    this.retrieval = retrieval;
    frames = Dataset.of(LabelScheme.ACCEPT_REJECT, test.examples());
    claims = FrameLabels.toClaims(taxonomy, test);
    topic = FrameLabels.toTopic(taxonomy, test);
  }

  private Dataset gold(StanceObject.Type type) {
    return switch (type) {
      case FRAME -> frames;
      case CLAIM -> claims.filter(Routes::decided);
      case TOPIC -> topic.filter(Routes::decided);
    };
  }

  private static boolean decided(Example example) {
    Distribution gold = example.distribution();
    return gold.top().polarity() == Polarity.NONE
        || Math.abs(gold.probability(0) - gold.probability(1)) > 1e-9;
  }

  List<Line> score(StanceObject.Type type, StanceModel model) {
    Dataset asked = gold(type);
    List<Prediction> answers = model.predict(asked.queries().stream()).toList();
    List<Line> lines =
        new ArrayList<>(List.of(new Line(type, type, Evaluation.of(asked, answers))));
    if (type == StanceObject.Type.TOPIC) {
      return lines;
    }
    Map<Document, Inference> inferences =
        retrieval == null
            ? fromAnswers(type, asked, answers)
            : fromRetrieval(type, model, retrieval);
    for (StanceObject.Type toward :
        type == StanceObject.Type.FRAME
            ? List.of(StanceObject.Type.CLAIM, StanceObject.Type.TOPIC)
            : List.of(StanceObject.Type.TOPIC)) {
      Dataset gold = gold(toward);
      List<Prediction> carried = new ArrayList<>();
      for (Query query : gold.queries()) {
        Inference inference = inferences.get(query.document());
        InferredStance stance =
            inference == null
                ? InferredStance.none(query.target())
                : inference.toward(query.target());
        carried.add(Prediction.of(stance.distribution()));
      }
      lines.add(new Line(type, toward, Evaluation.of(gold, carried)));
    }
    return lines;
  }

  private Map<Document, Inference> fromAnswers(
      StanceObject.Type type, Dataset asked, List<Prediction> answers) {
    List<Example> judged = new ArrayList<>();
    for (int i = 0; i < asked.size(); i++) {
      judged.add(asked.examples().get(i).withDistribution(answers.get(i).distribution()));
    }
    return Map.copyOf(
        Maps.transformValues(FrameLabels.byText(judged), own -> taxonomy.carry(type, own)));
  }

  private Map<Document, Inference> fromRetrieval(
      StanceObject.Type type, StanceModel model, Retrieval search) {
    List<Document> documents = topic.queries().stream().map(Query::document).toList();
    IndirectDetector detector =
        IndirectDetector.builder(taxonomy, model)
            .from(type)
            .retrieval(search)
            .direct(false)
            .build();
    Map<Document, Inference> inferences = new HashMap<>();
    Streams.forEachPair(documents.stream(), detector.infer(documents.stream()), inferences::put);
    return inferences;
  }
}
