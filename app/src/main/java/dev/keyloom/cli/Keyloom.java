package dev.keyloom.cli;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.FileException;
import dev.keyloom.store.storage.StorageException;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.workspace.Product;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The top-level command, which opens the window, and the exit statuses of them all. */
@Command(
        name = "keyloom",
        description =
                "A workbench for NoSQL data modeling, in which the design runs. Without a command, it opens the window.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Keyloom.Version.class,
        footerHeading = "%nExample:%n",
        footer = "  keyloom sample:shop")
public final class Keyloom implements Callable<Integer> {
    static final String MODEL_HELP =
            "A model file, a file that import reads, or sample:NAME with instagram, shop, counters, cosmicworks or cosmicworks-relational.";

    static final int ANSWER_IS_NO = 1;
    static final int BAD_INPUT = 2;
    private static final int FAULT = 3;
    private static final String COMMAND_NAME = "[a-z]+";
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            InfoCommand.class,
            QueryCommand.class,
            RunCommand.class,
            CheckCommand.class,
            AdviseCommand.class,
            ForecastCommand.class,
            SimulateCommand.class,
            GenerateCommand.class,
            MigrateCommand.class,
            LoadCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            ServeCommand.class,
            DeployCommand.class,
            ReadCommand.class,
            CompareCommand.class);

    /** Opens the window on some models, and gives the exit status once it has closed. */
    public interface Window {
        int open(List<Opened> models);
    }

    private final Host host;

    @Parameters(paramLabel = "MODEL", arity = "0..*", description = MODEL_HELP)
    private List<String> models = new ArrayList<>();

    private Keyloom(Host host) {
        this.host = host;
    }

    /** Runs a command line, and gives its exit status. */
    public static int run(List<String> arguments, PrintWriter out, PrintWriter err, Host host) {
        var keyloom = new Keyloom(host);
        try {
            int status = namesOnlyModels(arguments)
                    ? keyloom.open(arguments, err)
                    : keyloom.parserFor(arguments, out, err).execute(arguments.toArray(String[]::new));
            return out.checkError()
                    ? failed(new FileException("the output", "cannot be written in full"), err)
                    : status;
        } catch (StackOverflowError failure) {
            return failed(failure, err);
        } catch (OutOfMemoryError failure) {
            err.printf(
                    "keyloom: this needs more than the %s of memory that Java may use. Raise that with -Xmx%n",
                    Wording.bytes(Runtime.getRuntime().maxMemory()));
            return BAD_INPUT;
        } finally {
            out.flush();
            err.flush();
        }
    }

    @Override
    public Integer call() {
        for (String model : models) {
            if (model.matches(COMMAND_NAME) && !Files.exists(Path.of(model))) {
                throw new FileException(model, "is neither a file nor a command. See 'keyloom --help'");
            }
        }
        return host.window().open(models.stream().map(Models::open).toList());
    }

    Host host() {
        return host;
    }

    /** Then there is nothing to parse, and the window need not wait for the parser to load. */
    private static boolean namesOnlyModels(List<String> arguments) {
        return arguments.stream().noneMatch(word -> word.startsWith("-") || word.matches(COMMAND_NAME));
    }

    private int open(List<String> references, PrintWriter err) {
        models = references;
        try {
            return call();
        } catch (RuntimeException failure) {
            return failed(failure, err);
        }
    }

    /** picocli studies each command that it is given, so it gets them all only if the first word names none. */
    private CommandLine parserFor(List<String> arguments, PrintWriter out, PrintWriter err) {
        var parser = new CommandLine(this);
        COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(arguments.getFirst()))
                .findFirst()
                .ifPresentOrElse(parser::addSubcommand, () -> COMMANDS.forEach(parser::addSubcommand));
        return parser.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Path.class, Keyloom::outputFile)
                .setParameterExceptionHandler((failure, _) -> badUsage(failure, err))
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure, err));
    }

    private static Path outputFile(String name) {
        if (name.equals("-")) {
            throw new CommandLine.TypeConversionException("give the name of a file, such as /dev/stdout");
        }
        return Path.of(name);
    }

    private static int badUsage(CommandLine.ParameterException failure, PrintWriter err) {
        err.printf(
                "keyloom: %s. See '%s --help'%n",
                failure.getMessage(), failure.getCommandLine().getCommandSpec().qualifiedName());
        return BAD_INPUT;
    }

    private static int failed(Throwable failure, PrintWriter err) {
        if (!(failure instanceof FileException
                || failure instanceof StorageException
                || failure instanceof DesignException
                || failure instanceof EditRefusedException
                || failure instanceof RefusedException
                || failure instanceof StatementException)) {
            err.println("keyloom: a fault in Keyloom itself: " + Terminal.printable(failure.toString()));
            return FAULT;
        }
        String message = String.valueOf(failure.getMessage());
        err.println("keyloom: " + (failure instanceof StatementException ? message : Terminal.printable(message)));
        return failure instanceof StatementException statement && statement.isAnswer() ? ANSWER_IS_NO : BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {Product.nameAndVersion()};
        }
    }
}
