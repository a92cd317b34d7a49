package dev.keyloom.exchange;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.chart.MarkdownExport;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.exchange.workbench.WorkbenchExport;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.run.Sample;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;

/** The formats that a model can be written in. */
public enum ExportFormat {
    KEYLOOM("Keyloom model", ModelWriter.EXTENSION),
    WORKBENCH("NoSQL Workbench", ".json"),
    MARKDOWN("Markdown", ".md");

    private final String label;
    private final String extension;

    ExportFormat(String label, String extension) {
        this.label = label;
        this.extension = extension;
    }

    public String label() {
        return label;
    }

    public boolean suits(Target target) {
        return this != WORKBENCH || target == Target.DYNAMODB;
    }

    /** A file name for a model, safe on every platform. */
    public String fileNameFor(Model model) {
        String stem = model.name()
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_]+", "-")
                .replaceAll("^-|-$", "");
        return (stem.isEmpty() ? "model" : stem) + extension;
    }

    /** Refuses to overwrite an imported file, which may hold what the model does not, or a model with another format. */
    public void requireOriginalSpared(Origin origin, Path file) {
        boolean isOwnFormat = origin instanceof Origin.ModelFile && this == KEYLOOM;
        if (!isOwnFormat && origin.isAt(file)) {
            throw new FileException(file.toString(), "is the file that the model was read from. Choose another name");
        }
    }

    /** Writes the file, and says what the format could not hold. */
    public List<Note> write(Model model, Origin origin, Path file, Clock clock) {
        requireOriginalSpared(origin, file);
        if (!suits(model.target())) {
            throw new FileException(
                    file.toString(), "NoSQL Workbench holds only DynamoDB models. Copy this one to DynamoDB first");
        }
        var report = new Report();
        Disk.write(
                file,
                switch (this) {
                    case KEYLOOM -> ModelWriter.write(model);
                    case WORKBENCH -> WorkbenchExport.write(model, ZonedDateTime.now(clock), report);
                    case MARKDOWN -> MarkdownExport.write(Review.of(Sample.of(model)));
                });
        return report.notes();
    }
}
