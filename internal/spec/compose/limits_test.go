package compose_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// withFiles adds this many files of one size to a repository.
func withFiles(files fstest.MapFS, count int, name string, content string) fstest.MapFS {
	for i := range count {
		files[fmt.Sprintf(name, i)] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func times(count int, format string) string {
	return repeated(count, func(i int) string { return fmt.Sprintf(format, i+1) })
}

// padded is a text of this length, whose rest is a comment.
func padded(text string, length int) string { return text + strings.Repeat("#", length-len(text)) }

var _ = DescribeTable("A project may reach a limit, but not pass it", func(limit int, project func(n int) fstest.MapFS, refusal string) {
	Expect(compose.Convert(project(limit), options)).Error().NotTo(HaveOccurred())
	Expect(compose.Convert(project(limit+1), options)).Error().To(beFault(refusal))
},
	Entry("files in a folder", 200, func(n int) fstest.MapFS { return withFiles(repository(web("volumes: ['./a:/a']")), n, "a/%d", "x") }, "more than 200 files"),
	Entry("files in a folder's folders", 200, func(n int) fstest.MapFS {
		return withFiles(withFiles(repository(web("volumes: ['./a:/a']")), 20, "a/sub%d/file", "x"), n-20, "a/%d", "x")
	}, "more than 200 files"),
	Entry("bytes in a mounted binary", 512<<10, func(n int) fstest.MapFS {
		return repository(web("volumes: ['./a:/a']"), "a", strings.Repeat("\xff", n))
	}, "more than 512 KiB"),
	Entry("bytes in a mounted text", 512<<10, func(n int) fstest.MapFS { return repository(web("volumes: ['./a:/a']"), "a", strings.Repeat("a", n)) }, "more than 512 KiB"),
	Entry("bytes in a folder of binaries", 512<<10, func(n int) fstest.MapFS {
		return withFiles(repository(web("volumes: ['./a:/a']"), "a/large", strings.Repeat("\xff", n-100)), 100, "a/%d", "\xff")
	}, "more than 512 KiB"),
	Entry("bytes in all that is mounted", 512<<10, func(n int) fstest.MapFS {
		return repository(web("volumes: ['./a:/a']", "b: {image: b, volumes: ['./b:/b']}"), "a", strings.Repeat("\xff", n-1), "b", "\xff")
	}, "more than 512 KiB"),
	Entry("files and folders that are read", 300, func(n int) fstest.MapFS {
		const composeFileAndFolders = 3
		return withFiles(withFiles(repository(web("volumes: ['./a:/a', './b:/b']")), 200, "a/%d", "x"), n-200-composeFileAndFolders, "b/%d", "x")
	}, "more than 300 files"),
	Entry("bytes in a Compose file", 256<<10, func(n int) fstest.MapFS { return repository(padded(clean, n)) }, "more than 256 KiB"),
	Entry("Compose files", 8, func(n int) fstest.MapFS { return repository(clean + strings.Repeat("---\n"+clean, n-1)) }, "8 files"),
	Entry("bytes in an env file", 128<<10, func(n int) fstest.MapFS { return repository(web("env_file: e"), "e", padded("A=1\n", n)) }, "128 KiB"),
	Entry("bytes in a variable", 32768, func(n int) fstest.MapFS { return repository(web("environment: {A: " + strings.Repeat("a", n) + "}")) }, "32768 bytes"),
	Entry("variables", 1024, func(n int) fstest.MapFS { return repository(web("env_file: e"), "e", times(n, "A%d=1\n")) }, "1024 variables"),
	Entry("published ports", 1000, func(n int) fstest.MapFS { return repository(web("", fmt.Sprintf("a: {image: a, ports: ['2-%d']}", n))) }, "more than 1000 ports"),
	Entry("services", 110, func(n int) fstest.MapFS {
		return repository(web("", times(n-1, "s%d: {image: a, profiles: [never]}\n  ")))
	}, "110 services"),
	Entry("volumes", 20, func(n int) fstest.MapFS { return repository(web("volumes: [" + times(n, "/v%d,") + "]")) }, "20 volumes"),
)

var _ = It("lists 64 ports of a service, and only with more leads to its pod", func() {
	Expect(named(convert(web("", "a: {image: a, expose: ['1-64']}")), "a")).To(And(HaveField("ExtraPorts", HaveLen(64)), HaveField("AnyPort", false)))
	Expect(named(convert(web("", "a: {image: a, expose: ['1-65']}")), "a").AnyPort).To(BeTrue())
})
