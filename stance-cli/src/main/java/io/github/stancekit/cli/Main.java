package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Runs a command, and turns each failure into one line and an exit code. */
@Command(
    name = "stance",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    description = "Detects the stance of texts toward topics, claims and frames.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "",
    footer = {
      "",
      "Example:",
      "  stance predict --topic \"nuclear power\" --text \"Reactors are safe and clean.\"",
      "",
      "'stance COMMAND --help' gives a command's options and an example."
    })
public final class Main {
  private static final int BAD_INPUT = 2;

  /** The commands that serve one job, which the help lists under its heading. */
  private record Job(String heading, List<Class<?>> commands) {}

  private static final List<Job> JOBS =
      List.of(
          new Job(
              "Label texts",
              List.of(PredictCommand.class, VerifyCommand.class, EvaluateCommand.class)),
          new Job(
              "Make a model of your own",
              List.of(TrainCommand.class, DistillCommand.class, CalibrateCommand.class)),
          new Job(
              "Work with annotators' votes",
              List.of(AggregateCommand.class, AgreementCommand.class, BiasCommand.class)),
          new Job(
              "Estimate from a model's labels",
              List.of(
                  SampleCommand.class,
                  PrevalenceCommand.class,
                  RegressCommand.class,
                  TimelineCommand.class)),
          new Job("Study who is quoted, and how", List.of(FramesCommand.class, StudyCommand.class)),
          new Job(
              "Map a debate's reasons",
              List.of(TargetsCommand.class, DiscoverCommand.class, InferCommand.class)));

  private static final List<Class<?>> COMMANDS =
      JOBS.stream().flatMap(job -> job.commands().stream()).toList();

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print a failure's stack trace.")
  private boolean debug;

  private Main() {}

  public static void main(String[] args) {
    Console.own(new StandardOutput());
    System.exit(run(args));
  }

  static int run(String... args) {
    Main main = new Main();
    CommandLine line = new CommandLine(main);
    // Reading a command's annotations takes time, so only the one that was asked for is added.
    List<Class<?>> asked =
        COMMANDS.stream().filter(type -> args.length > 0 && nameOf(type).equals(args[0])).toList();
    for (Class<?> type : asked.isEmpty() ? COMMANDS : asked) {
      CommandLine command = new CommandLine(type);
      command.getCommandSpec().usageMessage().abbreviateSynopsis(true);
      InputOptions.addMoreFiles(command.getCommandSpec());
      line.addSubcommand(command);
    }
    line.getSubcommands()
        .values()
        .forEach(
            command ->
                command
                    .getCommandSpec()
                    .addOption(
                        CommandLine.Model.OptionSpec.builder("-h", "--help")
                            .usageHelp(true)
                            .description("Show this help.")
                            .build()));
    line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Main::commandsByJob);
    // A text may start with "@", as tweets do, and must not be read as a file of arguments.
    line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true).setUsageHelpWidth(100);
    line.setOut(new PrintWriter(Console.out(), true));
    line.setParameterExceptionHandler((e, ignored) -> main.fail(e));
    line.setExecutionStrategy(
        parsed -> {
          try {
            if (parsed.hasSubcommand()) {
              FileFlags.check(parsed.subcommand());
            }
          } catch (RuntimeException e) {
            return main.fail(e);
          }
          return new CommandLine.RunLast().execute(parsed);
        });
    line.setExecutionExceptionHandler((e, command, parsed) -> main.fail(e));
    int code = 0;
    try {
      code = line.execute(args.length == 0 ? new String[] {"--help"} : args);
      Console.flush();
      return code;
    } catch (StanceException | OutOfMemoryError | LinkageError e) {
      // After a failure, a second one in writing what came before it is not news.
      return code != 0 ? code : main.fail(e);
    }
  }

  private static String nameOf(Class<?> command) {
    return command.getAnnotation(Command.class).name();
  }

  private static String commandsByJob(CommandLine.Help help) {
    StringBuilder list = new StringBuilder();
    for (Job job : JOBS) {
      list.append(String.format("%n%s:%n", job.heading()));
      for (Class<?> command : job.commands()) {
        String description = command.getAnnotation(Command.class).description()[0];
        list.append(String.format("  %-12s%s%n", nameOf(command), description));
      }
    }
    return list.toString();
  }

  private int fail(Throwable failure) {
    Console.endProgress();
    if (StandardOutput.readerHasLeft(failure)) {
      return 0;
    }
    if (debug) {
      failure.printStackTrace();
    }
    String message =
        failure instanceof StanceException
            ? String.valueOf(failure.getMessage())
            : failure instanceof ParameterException e
                ? e.getMessage()
                    + "; see '"
                    + e.getCommandLine().getCommandSpec().qualifiedName()
                    + " --help'"
                : failure instanceof OutOfMemoryError
                    ? "out of memory; give Java more, as in STANCE_JAVA_OPTS=-Xmx8g"
                    : failure + " (--debug shows where)";
    System.err.println("stance: " + message.replaceAll("\\R+", " "));
    return failure instanceof BadInputException || failure instanceof ParameterException
        ? BAD_INPUT
        : 1;
  }

  /** Reads the version from the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "stancekit "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "unreleased")
      };
    }
  }
}
