package io.github.stancekit.annotation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Topic;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoteLayoutTest {
  @TempDir Path folder;

  private static Votes read(VotesReader.Builder reader, String text) {
    return reader.build().read(new ByteArrayInputStream(text.getBytes(UTF_8)), "export");
  }

  private static Votes read(String text) {
    return read(VotesReader.builder(), text);
  }

  /** Ann is for "Yes!" and against "No!"; Bo is for "Yes!". Anyone else's work is void. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        HITId,Title,WorkerId,AssignmentStatus,Input.tweet,Answer.feedback,Answer.stance.label,Approve,Reject
        h1,Task,ann,Approved,Yes!,fun,Favor
        h1,Task,bo,Submitted,Yes!,,Favor,x,
        h1,Task,cy,Submitted,Yes!,,Against,,too fast
        h2,Task,ann,Approved,No!,,Against
        """,
        """
        HITId,WorkerId,AssignmentStatus,Input.text,Answer.stance.Against,Answer.stance.Favor
        h1,ann,Approved,Yes!,false,true
        h1,bo,Approved,Yes!,FALSE,TRUE
        h2,ann,Approved,No!,true,false
        """,
        """
        HITId,WorkerId,AssignmentStatus,Input.text,Answer.taskAnswers
        h1,ann,Approved,Yes!,"[{""against"":{""on"":false},""favor"":{""on"":true}}]"
        h1,bo,Approved,Yes!,"[{""against"":{""on"":false},""favor"":{""on"":true}}]"
        h2,ann,Approved,No!,"[{""against"":{""on"":true},""favor"":{""on"":false}}]"
        """,
        """
        HITId,WorkerId,AssignmentStatus,Input.text_1,Input.text_2,Answer.age,Answer.q1,Answer.q2
        h,ann,Approved,Yes!,No!,40,favor,against
        h,bo,Approved,Yes!,No!,31,favor,
        """,
        """
        annotation_id,annotator,created_at,id,lead_time,sentiment,text,updated_at
        1,ann,2026-01-01,1,2.5,Favor,Yes!,2026-01-01
        2,bo,2026-01-01,1,2.5,"{""choices"":[""Favor""]}",Yes!,2026-01-01
        3,ann,2026-01-01,2,2.5,Against,No!,2026-01-01
        4,bo,2026-01-01,2,2.5,,No!,2026-01-01
        """,
        """
        [{"id": 1, "data": {"post": "Yes!", "meta": {"n": 1}}, "predictions": [{"result": []}], "annotations": [
          {"completed_by": {"id": 1, "email": "ann"}, "result": [
            {"from_name": "why", "type": "textarea", "value": {"text": ["it says so"]}},
            {"from_name": "s", "type": "taxonomy", "value": {"taxonomy": [["Stance", "Favor"]]}}]},
          {"completed_by": {"id": 2, "email": "bo"}, "result": [{"from_name": "s", "type": "choices", "value": {"choices": ["Favor"]}}]}]},
         {"id": 2, "data": {"post": "No!"}, "annotations": [
          {"completed_by": {"id": 1, "email": "ann"}, "result": [{"from_name": "s", "type": "choices", "value": {"choices": ["Against"]}}]}]},
         {"id": 3, "data": {"post": "Later"}, "annotations": []}]
        """,
        """
        DataPoint_ID,Task_Question,text,Annotator1_ID,Annotator1_Response,Annotator2_ID,Annotator2_Response
        d1,Stance?,Yes!,ann,Favor,bo,Favor
        d2,Stance?,No!,,,ann,Against
        """,
        """
        {"task_id": "t1", "datapoint": {"text": "Yes!"}, "responses": [{"participant_id": "ann", "response": {"instruction_id": "i", "type": "multiple_choice", "answer": [{"value": "Favor"}]}}, {"participant_id": "bo", "response": {"instruction_id": "i", "type": "multiple_choice", "answer": [{"value": "Favor"}]}}]}
        {"task_id": "t2", "datapoint": {"text": "No!"}, "responses": {"s1": {"participant_id": "ann", "responses": {"i": {"type": "multiple_choice", "values": ["Against"]}, "j": {"type": "free_text", "value": "Hard"}}}}}
        """,
        """
        StartDate,Status,Finished,ResponseId,Q1,Q2_1,Q2_2,Q3,Q4_Page Submit
        Start Date,Response Type,Finished,Response ID,Consent?,Your view - Yes!,Your view - No!,Any pets?,Timing
        2026-03-01,Survey Preview,True,cy,I consent,Against,Favor,None,1
        2026-03-01,IP Address,True,ann,I consent,Favor,Against,None,3.5
        2026-03-02,IP Address,False,bo,I consent,Favor,-99,A cat,2
        """
      })
  void everyExportGivesTheSameVotesAndTexts(String export) {
    Votes votes = read(export);
    ItemTable texts = votes.texts().orElseThrow();
    assertThat(
            votes.stream()
                .map(
                    v ->
                        v.worker()
                            + " "
                            + v.label().toLowerCase(Locale.ROOT)
                            + " "
                            + texts.document(v.item()).text()))
        .containsExactly("ann favor Yes!", "bo favor Yes!", "ann against No!");
    ItemTable again = ItemTable.read(Crowd.file(folder, export));
    assertThat(votes.items().stream().map(item -> again.document(item).text()))
        .containsExactly("Yes!", "No!");
  }

  @Test
  void ofTwoQuestionsOneMustBeChosen() {
    String mturk = "HITId,WorkerId,Answer.tone,Answer.topic\nh,ann,2,7\n";
    assertThatThrownBy(() -> read(mturk))
        .hasMessageContainingAll("option labelColumn", "Answer.topic");
    assertThat(read(VotesReader.builder().labelColumn("Answer.topic"), mturk).labels())
        .containsExactly("7");
    String studio =
        """
        [{"id": 1, "data": {}, "annotations": [{"completed_by": 1, "result": [
          {"from_name": "stance", "type": "choices", "value": {"choices": ["pro", "con"]}},
          {"from_name": "sure", "type": "rating", "value": {"rating": 4}}]}]}]
        """;
    assertThatThrownBy(() -> read(studio)).hasMessageContainingAll("row 1", "several choices");
    assertThatThrownBy(() -> read(studio.replace(", \"con\"", "")))
        .hasMessageContainingAll("\"sure\"", "option labelColumn");
    assertThat(read(VotesReader.builder().labelColumn("sure"), studio).labels())
        .containsExactly("4");
  }

  @Test
  void aNumericSurveyKeepsAMatrixOrTheQuestionsNamed() {
    String survey =
        "Finished,Status,ResponseId,Q1,Q2,party\n1,0,R_1,5,1,1\n1,0,R_2,4,5,2\n1,1,R_3,1,1,1\n";
    assertThatThrownBy(() -> read(survey)).hasMessageContainingAll("Q1, Q2", "option itemColumns");
    assertThat(read(survey.replace("Q1,Q2", "Q1_1,Q1_2")))
        .hasToString("4 votes by 2 workers on 2 items");
    assertThat(read(VotesReader.builder().itemColumns(List.of("Q2")), survey).items())
        .containsExactly("Q2");
    assertThat(
            read(
                    VotesReader.builder().itemColumns(List.of("Cars", "Bikes")),
                    "When,Cars,Bikes\nMay,no,yes\nMay,no,no\n")
                .workers())
        .containsExactly("1", "2");
  }

  @Test
  void prolificSubmissionsThatWereGivenUpDoNotCount() {
    assertThat(
            read("item,Participant id,Status,label\nx,a,APPROVED,1\nx,b,TIMED-OUT,2\nx,c,AWAITING REVIEW,1\n")
                .workers())
        .containsExactly("a", "c");
  }

  @Test
  void aWideFileNeedsNoUsualNameForItsItems() {
    assertThat(read("tweet_id,ann,bo\n9,pro,pro\n").items()).containsExactly("9");
    assertThat(read("David,Ingrid\npro,pro\ncon,pro\n"))
        .hasToString("4 votes by 2 workers on 2 items");
  }

  @Test
  void noneIsBlankOnlyAmongNumbers() {
    assertThat(read("item,a,b\nx,1,None\ny,-,2\nz,None,None\n"))
        .hasToString("2 votes by 2 workers on 2 items");
    assertThat(read("item,a,b\nx,pro,None\n").size()).isEqualTo(2);
    assertThat(
            read(VotesReader.builder().order(List.of("None", "1")), "item,a,b\nx,1,None\ny,1,1\n")
                .size())
        .isEqualTo(4);
  }

  private static Votes labelled(String... labels) {
    Votes.Builder votes = Votes.builder();
    for (int n = 0; n < labels.length; n++) {
      votes.add("x", "w" + n, labels[n]);
    }
    return votes.build();
  }

  @Test
  void formsOfAWordAreOneLabelAndOtherWordsAreNot() {
    assertThat(labelled("in favour", "favors", "Favor", "favourable", "favor\0").labels())
        .hasSize(1);
    assertThat(labelled("humour", "humor", "agree", "agrees", "criticised", "criticized").labels())
        .hasSize(3);
    assertThat(labelled("agree", "support", "none", "neutral", "four", "for", "pro").labels())
        .hasSize(7);
  }

  @Test
  void aScalesWordsAreOrderedAndCanBeTrainedOn() {
    Votes votes =
        labelled("Agree", "Disagree strongly", "Undecided", "Strongly agree", "Slightly disagree");
    assertThat(votes.labels())
        .containsExactly(
            "Disagree strongly", "Slightly disagree", "Undecided", "Agree", "Strongly agree");
    assertThat(labelled("10 - Very", "2", "1 - Not at all").labels())
        .containsExactly("1 - Not at all", "2", "10 - Very");
    ItemTable texts = ItemTable.read(Crowd.file(folder, "id,text\nx,Hm\n"));
    assertThat(
            Aggregator.majority()
                .aggregate(votes)
                .toDataset(texts, Topic.of("t"))
                .examples()
                .get(0)
                .distribution()
                .to(LabelScheme.AGREE_DISAGREE)
                .toArray())
        .containsExactly(0.4, 0.2, 0.4);
  }
}
