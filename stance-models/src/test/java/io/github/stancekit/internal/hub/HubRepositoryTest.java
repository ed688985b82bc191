package io.github.stancekit.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Progress;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.testing.ChildJvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class HubRepositoryTest {
  @TempDir Path home;
  private final LoopbackHub hub = new LoopbackHub();
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void pointAtTheLoopbackHub() {
    environment.putAll(
        Map.of(
            "HF_ENDPOINT",
            hub.endpoint(),
            "HF_HOME",
            home.toString(),
            "HF_TOKEN",
            "made-up",
            "HF_HUB_ETAG_TIMEOUT",
            "1500000000"));
  }

  @AfterEach
  void stop() {
    hub.close();
  }

  private HubRepository repository(String name) {
    return new HubRepository(HubSettings.of(environment), name, Map.of(), Progress.NONE);
  }

  private Path fetch() {
    return repository("org/name").fetch("model.bin");
  }

  @Test
  void fillsPythonsCacheAndThenNeedsNoNetwork() throws IOException {
    Path file = fetch();
    Path folder = home.resolve("hub/models--org--name");
    assertThat(file)
        .isEqualTo(folder.resolve("snapshots/" + LoopbackHub.COMMIT + "/model.bin"))
        .hasContent(LoopbackHub.CONTENT);
    assertThat(Files.readSymbolicLink(file))
        .isEqualTo(Path.of("../../blobs", Hashes.sha256(LoopbackHub.CONTENT)));
    assertThat(Files.readString(folder.resolve("refs/main"))).isEqualTo(LoopbackHub.COMMIT);
    hub.log.clear();
    assertThat(fetch()).isEqualTo(file);
    assertThat(hub.log).isEmpty();
  }

  @Test
  void keepsTheTokenFromOtherServersAndFollowsARename() {
    assertThat(repository("org/old").fetch("absent.bin", "model.bin"))
        .hasContent(LoopbackHub.CONTENT);
    assertThat(hub.log).containsOnly("hub Bearer made-up", "storage null null");
  }

  @Test
  void anExpiredTokenIsDroppedForAPublicModelAndNamedForAPrivateOne() {
    hub.refusesTokens = true;
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
    assertThat(hub.log).containsOnlyOnce("hub Bearer made-up");
    assertThatThrownBy(() -> repository("org/private").fetch("model.bin"))
        .hasMessageContaining("renew HF_TOKEN")
        .hasMessageNotContaining("made-up");
  }

  @Test
  void noTokenIsSentWhenPythonWouldSendNone() {
    environment.put("HF_HUB_DISABLE_IMPLICIT_TOKEN", "True");
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
    assertThat(hub.log).containsOnly("hub null", "storage null null");
  }

  @Test
  void aFileThatTheDiskCannotHoldIsNotBegun() {
    hub.statedSize = 1_000_000_000_000_000_000L;
    assertThatThrownBy(this::fetch)
        .hasMessageContainingAll("needs 1,000,000,000,000 MB", "MB free", "HF_HUB_CACHE")
        .hasMessageNotContaining("\n");
    assertThat(hub.log).noneMatch(line -> line.startsWith("storage"));
  }

  @Test
  void aDiskThatFillsMidwayIsNotTakenForTheNetwork() throws IOException {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.exists(full), "only Linux has a device that is always full");
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("hub/models--org--name/blobs"))
            .resolve(Hashes.sha256(LoopbackHub.CONTENT) + ".stancekit.incomplete"),
        full);
    assertThatThrownBy(this::fetch).hasMessageContaining("a folder that has room");
    assertThat(hub.log).containsOnlyOnce("storage null null");
  }

  @Test
  void aFirstUseSaysHowLargeTheDownloadIs() throws Exception {
    hub.statedSize = 2_500_000;
    ProcessBuilder child = ChildJvm.of(Fetch.class);
    child.environment().keySet().removeIf(name -> name.startsWith("HF_"));
    child.environment().putAll(environment);
    assertThat(ChildJvm.output(child.start())).contains("Downloading 3 MB, once");
  }

  @Test
  void waitsOutABusyServerAndResumes() {
    hub.busy.set(2);
    hub.cutShort.set(2);
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
    assertThat(hub.log).contains("storage null bytes=1000-", "storage null bytes=2000-");
  }

  @Test
  void startsOverWhenTheServerIgnoresARange() {
    hub.cutShort.set(1);
    hub.ignoresRanges = true;
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
  }

  @Test
  void discardsADamagedDownload() {
    hub.served = LoopbackHub.CONTENT.replace('w', 'v');
    assertThatThrownBy(this::fetch)
        .hasMessageContaining("damaged")
        .hasMessageContaining("run again");
    hub.served = LoopbackHub.CONTENT;
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
  }

  @Test
  void takesAPinnedFileFromAMirrorOfMainOnlyIfItsHashIsRight() {
    String pin = "org/name@" + "f".repeat(40);
    assertThatThrownBy(() -> repository(pin).fetch("model.bin"))
        .hasMessageContaining("no revision");
    assertThatThrownBy(
            () ->
                new HubRepository(
                        HubSettings.of(environment),
                        pin,
                        Map.of("model.bin", Hashes.sha256("other")),
                        Progress.NONE)
                    .fetch("model.bin"))
        .hasMessageContaining("damaged");
    assertThat(
            new HubRepository(
                    HubSettings.of(environment),
                    pin,
                    Map.of("model.bin", Hashes.sha256(LoopbackHub.CONTENT)),
                    Progress.NONE)
                .fetch("model.bin"))
        .hasContent(LoopbackHub.CONTENT);
  }

  @Test
  void namesEachRefusal() {
    assertThatThrownBy(() -> repository("org/gated").fetch("model.bin"))
        .hasMessageContaining("accept its terms");
    assertThatThrownBy(() -> repository("org/typo").fetch("model.bin"))
        .hasMessageContaining("missing, private or gated");
    assertThatThrownBy(() -> repository("org/name").fetch("other.bin"))
        .hasMessageContaining("has no other.bin");
    environment.put("HF_HUB_OFFLINE", "1");
    assertThatThrownBy(this::fetch).hasMessageContaining("HF_HUB_OFFLINE");
    environment.remove("HF_HUB_OFFLINE");
    hub.close();
    assertThatThrownBy(this::fetch).hasMessageContaining("check the network");
  }

  @Test
  @Timeout(60)
  void aSpentQuotasResetComesBeforeRetryAfter() {
    hub.busy.set(1);
    hub.retryAfter = "300";
    hub.rateLimit = "\"resolvers\";r=0;t=0";
    assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
  }

  @Test
  void followsAMirrorToTheHubWithoutTheToken() {
    try (LoopbackHub mirror = new LoopbackHub()) {
      mirror.handsOnTo = hub.endpoint();
      HubSettings settings =
          new HubSettings(
              URI.create(mirror.endpoint()),
              home,
              "made-up",
              false,
              10_000,
              10_000,
              new Proxies(Map.of()),
              List.of(URI.create(hub.endpoint())));
      assertThat(
              new HubRepository(settings, "org/name", Map.of(), Progress.NONE).fetch("model.bin"))
          .hasContent(LoopbackHub.CONTENT);
      assertThat(hub.log).containsOnly("hub null", "storage null null");
    }
  }

  @Test
  void goesThroughTheEnvironmentsProxyUnlessExempt() {
    try (LoopbackHub proxy = new LoopbackHub()) {
      environment.put("HTTP_PROXY", proxy.endpoint());
      assertThatThrownBy(() -> repository("org/gated").fetch("a")).hasMessageContaining("gated");
      assertThat(proxy.log).hasSize(2);
      assertThat(hub.log).isEmpty();
      environment.put("no_proxy", "example.org, 127.0.0.1");
      assertThat(fetch()).hasContent(LoopbackHub.CONTENT);
      assertThat(proxy.log).hasSize(2);
    }
    assertThatThrownBy(
            () ->
                new Proxies(Map.of("http_proxy", "http://me:secret@127.0.0.1:1"))
                    .of(URI.create(hub.endpoint())))
        .hasMessageContaining("HTTP_PROXY")
        .hasMessageNotContaining("secret");
  }

  @Test
  void readsPythonsOlderVariables() throws IOException {
    HubSettings older =
        HubSettings.of(
            Map.of(
                "HUGGINGFACE_HUB_CACHE", home.toString(),
                "HUGGING_FACE_HUB_TOKEN", "older",
                "TRANSFORMERS_OFFLINE", "1"));
    assertThat(List.of(older.cache(), older.token(), older.offline()))
        .containsExactly(home, "older", true);
    Path token = Files.writeString(home.resolve("elsewhere"), "saved\n");
    assertThat(HubSettings.of(Map.of("HF_TOKEN_PATH", token.toString())).token())
        .isEqualTo("saved");
  }

  @Test
  void aBlobThatPythonSharedKeepsItsOwnHash() throws IOException {
    Path file = fetch();
    Path blob = file.toRealPath();
    Files.createSymbolicLink(blob, Files.move(blob, home.resolve("f".repeat(64))));
    assertThat(HubRepository.matches(file, HubRepository.blobName(file))).isTrue();
  }

  @Test
  void remembersThatAnOptionalFileIsAbsent() {
    HubRepository repository = repository("org/name");
    repository.fetch("model.bin");
    assertThat(repository.fetchIfPresent("1_Pooling/config.json")).isEmpty();
    hub.log.clear();
    assertThat(repository("org/name").fetchIfPresent("1_Pooling/config.json")).isEmpty();
    assertThat(hub.log).isEmpty();
  }

  @Test
  void noNameLeavesTheCache() {
    assertThatThrownBy(() -> repository("../name")).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> repository("org/name@../../x")).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> repository("org/name").fetch("a/../../x"))
        .hasMessageContaining("leaves");
    hub.commit = "../../outside";
    assertThatThrownBy(this::fetch).hasMessageContaining("does not answer as the Hub does");
  }

  @Test
  void twoProcessesFillOneCacheWithOneDownload() throws Exception {
    List<Process> processes = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      ProcessBuilder child = ChildJvm.of(Fetch.class);
      child.environment().keySet().removeIf(name -> name.startsWith("HF_"));
      child.environment().putAll(environment);
      processes.add(child.start());
    }
    for (Process process : processes) {
      assertThat(ChildJvm.output(process)).contains("fetched " + LoopbackHub.CONTENT.length());
    }
    assertThat(hub.log).containsOnlyOnce("storage null null");
  }

  static final class Fetch {
    private Fetch() {}

    public static void main(String[] args) throws IOException {
      System.out.println(
          "fetched "
              + Files.size(
                  new HubRepository(
                          HubSettings.of(System.getenv()), "org/name", Map.of(), Progress.NONE)
                      .fetch("model.bin")));
    }
  }
}
