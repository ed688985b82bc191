package io.github.stancekit.evidence.internal.reading;

import io.github.stancekit.Distribution;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.reader.WholeTextModel;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A model's answers within one batch, so that no question is put twice. */
public final class Answers {
  private final StanceModel model;
  private final Map<Query, Distribution> known = new HashMap<>();

  public Answers(StanceModel model) {
    this.model = WholeTextModel.onePass(model);
  }

  /** Asks those not yet answered, in one call. */
  public void ask(Stream<Query> queries) {
    List<Query> fresh = queries.distinct().filter(query -> !known.containsKey(query)).toList();
    if (!fresh.isEmpty()) {
      Iterator<Query> asked = fresh.iterator();
      model.predict(fresh).forEach(answer -> known.put(asked.next(), answer.distribution()));
    }
  }

  public Distribution get(Query query) {
    return Objects.requireNonNull(known.get(query));
  }
}
