package dev.keyloom.store;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.keyloom.store");

    @Test
    void onlyStorageTouchesMvStore() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..storage..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.h2..")
                .check(ENGINE);
    }

    @Test
    void storageKnowsNoDialect() {
        noClasses()
                .that()
                .resideInAPackage("..storage..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..dynamo..", "..cosmos..", "..wire..")
                .check(ENGINE);
    }

    @Test
    void theDialectsKnowNothingOfEachOther() {
        slices().matching("dev.keyloom.store.(dynamo|cosmos)..")
                .should()
                .notDependOnEachOther()
                .check(ENGINE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.keyloom.store.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void theClockIsPassedIn() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(ENGINE);
    }
}
