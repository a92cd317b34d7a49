package dev.keyloom.exchange;

import dev.keyloom.exchange.code.CodeExport;
import dev.keyloom.exchange.code.Language;
import dev.keyloom.exchange.document.DesignDocument;
import dev.keyloom.exchange.document.HtmlExport;
import dev.keyloom.exchange.document.MarkdownExport;
import dev.keyloom.exchange.infrastructure.BicepExport;
import dev.keyloom.exchange.infrastructure.CdkExport;
import dev.keyloom.exchange.infrastructure.CloudFormationExport;
import dev.keyloom.exchange.infrastructure.TerraformExport;
import dev.keyloom.exchange.output.ExportRequest;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.exchange.workbench.WorkbenchExport;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.ModelWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The formats that a model can be written in. The command line and the window offer whatever is listed here. */
@SuppressWarnings("ImmutableEnumChecker") // An output's function holds no state.
public enum ExportFormat {
    CLOUDFORMATION(
            Purpose.INFRASTRUCTURE,
            "CloudFormation",
            "Tables and IAM policies, in JSON or YAML",
            Output.text(".template.json", CloudFormationExport::write),
            Target.DYNAMODB),
    CDK(
            Purpose.INFRASTRUCTURE,
            "CDK",
            "Tables and IAM policies, as a TypeScript app",
            Output.folder("-cdk", CdkExport::write),
            Target.DYNAMODB),
    BICEP(
            Purpose.INFRASTRUCTURE,
            "Bicep",
            "An account, its database and the containers",
            Output.text(".bicep", BicepExport::write),
            Target.COSMOS),
    TERRAFORM(
            Purpose.INFRASTRUCTURE,
            "Terraform",
            "One module, for Terraform or OpenTofu",
            Output.text(".tf", TerraformExport::write)),
    TYPESCRIPT(Language.TYPESCRIPT, "Entities, patterns and tests, for Node.js"),
    JAVA(Language.JAVA, "Entities, patterns and tests, for Maven"),
    PYTHON(Language.PYTHON, "Entities, patterns and tests, on boto3"),
    HTML(
            Purpose.REVIEW,
            "HTML",
            "The design document, as one page",
            Output.text(".html", request -> HtmlExport.write(DesignDocument.of(request.model())))),
    MARKDOWN(
            Purpose.REVIEW,
            "Markdown",
            "The design document, for a pull request",
            Output.text(".md", request -> MarkdownExport.write(DesignDocument.of(request.model())))),
    WORKBENCH(
            Purpose.MODEL,
            "NoSQL Workbench",
            "Tables, facets and sample items",
            Output.bytes(
                    ".json",
                    request -> WorkbenchExport.write(
                            request.model(),
                            request.clock().instant().atZone(ZoneId.systemDefault()),
                            request.report())),
            Target.DYNAMODB),
    KEYLOOM(
            Purpose.MODEL,
            "Keyloom model",
            "A copy of the model file",
            Output.bytes(ModelWriter.EXTENSION, request -> ModelWriter.write(request.model())));

    /** What a format is for. */
    public enum Purpose {
        INFRASTRUCTURE,
        CODE,
        REVIEW,
        MODEL
    }

    private final Purpose purpose;
    private final String label;
    private final String summary;
    private final Output output;
    private final Set<Target> targets;

    ExportFormat(Language language, String summary) {
        this(
                Purpose.CODE,
                language.label(),
                summary,
                Output.folder(
                        "-" + Wording.word(language),
                        request -> CodeExport.files(request.model(), language, request.report())),
                Stream.of(Target.values()).filter(language::suits).toArray(Target[]::new));
    }

    ExportFormat(Purpose purpose, String label, String summary, Output output) {
        this(purpose, label, summary, output, Target.DYNAMODB, Target.COSMOS);
    }

    ExportFormat(Purpose purpose, String label, String summary, Output output, Target... targets) {
        this.purpose = purpose;
        this.label = label;
        this.summary = summary;
        this.output = output;
        this.targets = Set.of(targets);
    }

    public Purpose purpose() {
        return purpose;
    }

    public String label() {
        return label;
    }

    /** What it holds, in a line. */
    public String summary() {
        return summary;
    }

    public boolean suits(Target target) {
        return targets.contains(target);
    }

    public boolean isFolder() {
        return output instanceof Output.Folder;
    }

    /** A name for a model's file or folder, safe on every platform. */
    public String fileNameFor(Model model) {
        return stemFor(model) + output.suffix();
    }

    public static String stemFor(Model model) {
        String stem = model.name()
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_]+", "-")
                .replaceAll("^-|-$", "");
        return stem.isEmpty() ? "model" : stem;
    }

    /** Refuses to overwrite an imported file, which may hold what the model does not, or a model with another format. */
    public void requireOriginalSpared(Origin origin, Path file) {
        if (this != KEYLOOM || !(origin instanceof Origin.ModelFile)) {
            origin.requireSpared(file);
        }
    }

    /** Makes what is to go to a path, and writes nothing yet. */
    public Export prepare(Model model, Origin origin, Path path, InstantSource clock) {
        if (!suits(model.target())) {
            throw new FileException(
                    path.toString(),
                    "%s is only for %s models. Copy this one to %2$s first"
                            .formatted(label, model.target().other().label()));
        }
        var report = new Report();
        var contents = output.at(path, new ExportRequest(model, String.valueOf(path.getFileName()), clock, report));
        contents.keySet().forEach(file -> requireOriginalSpared(origin, file));
        return new Export(contents, isFolder(), report.notes());
    }
}
