package io.github.stancekit.examples.spring;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers one row at {@code /stance}, and a list of rows at {@code /stances}. */
@RestController
class StanceController {
  private final StanceModel model;
  private final Duration timeout;
  private final MeterRegistry metrics;

  StanceController(
      StanceModel model, @Value("${stance.timeout}") Duration timeout, MeterRegistry metrics) {
    this.model = model;
    this.timeout = timeout;
    this.metrics = metrics;
  }

  record Row(@Nullable String text, @Nullable String topic, @Nullable String claim) {}

  record Failure(@Nullable String error) {}

  @PostMapping("/stance")
  Prediction stance(@RequestBody Row row) throws TimeoutException {
    return counted(model.predict(List.of(query(row)), timeout).get(0));
  }

  /** Gives each row a prediction or a failure, so that a bad row costs no other its answer. */
  @PostMapping("/stances")
  List<Object> stances(@RequestBody List<? extends @Nullable Row> rows) throws TimeoutException {
    Object[] failures = new Object[rows.size()];
    List<Query> queries = new ArrayList<>();
    for (int i = 0; i < failures.length; i++) {
      try {
        queries.add(query(rows.get(i)));
      } catch (BadInputException e) {
        failures[i] = new Failure(e.getMessage());
      }
    }
    Iterator<Answer> answers = model.predictEach(queries, timeout).iterator();
    return Arrays.stream(failures)
        .map(failure -> failure != null ? failure : body(answers.next()))
        .toList();
  }

  private Object body(Answer answer) {
    return answer
        .error()
        .<Object>map(error -> new Failure(error.getMessage()))
        .orElseGet(() -> counted(answer.orElseThrow()));
  }

  private Prediction counted(Prediction prediction) {
    metrics.counter("stance.predictions", "label", prediction.label().name()).increment();
    return prediction;
  }

  private static Query query(@Nullable Row row) {
    if (row != null && row.text != null) {
      if (row.topic != null && row.claim == null) {
        return Query.of(row.text, Topic.of(row.topic));
      }
      if (row.claim != null && row.topic == null) {
        return Query.of(row.text, Claim.of(row.claim));
      }
    }
    throw new BadInputException("give a text, and either a topic or a claim");
  }

  @ExceptionHandler
  ProblemDetail badInput(BadInputException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
  }

  @ExceptionHandler
  ProblemDetail tooSlow(TimeoutException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, e.getMessage());
  }
}
