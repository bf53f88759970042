package compose_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

func repeated(count int, line func(i int) string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(line(i))
	}
	return all.String()
}

func withFolders(files fstest.MapFS) fstest.MapFS {
	withFiles(files, 250, "a/%d/b/c", "text")
	return files
}

// hostile holds projects that would take compose-go minutes or gigabytes, and the largest that are allowed, with what becomes of each.
var hostile = map[string]struct {
	files   fstest.MapFS
	outcome string
}{
	"a long file":                  {repository(clean + strings.Repeat("# more\n", 40_000)), "more than 256 KiB"},
	"an anchor that holds itself":  {repository("x-a: &a {<<: *a}\n" + clean), "holds itself"},
	"aliases of aliases":           {repository("x-0: &a0 [a, a]\n" + repeated(40, func(i int) string { return fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i) }) + clean), "written out"},
	"many keys":                    {repository(clean + "x-a:\n" + repeated(20_000, func(i int) string { return fmt.Sprintf(" k%d: 1\n", i) })), "written out"},
	"nearly too many keys":         {repository(web("environment: {" + repeated(3400, func(i int) string { return fmt.Sprintf("k%d: 1,", i) }) + "}")), "1024 variables"},
	"many documents":               {repository(strings.Repeat(clean+"---\n", 100)), "files or documents"},
	"deep nesting":                 {repository(clean + "x-a: " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000)), "nested"},
	"every port":                   {repository(web("", "a: {image: a, ports: ["+strings.Repeat("'${FIRST:-1}-65535',", 2000)+"]}")), "more than 1000 ports"},
	"a range with leading zeros":   {repository(web("", "a: {image: a, ports: ['127.0.0.1::1-0000065535']}")), "more than 1000 ports"},
	"a range that many extend":     {repository(web("", "s: {image: a, ports: ['1-999']}", repeated(100, func(i int) string { return fmt.Sprintf("s%d: {extends: s}\n  ", i) }))), "more than 1000 ports"},
	"a hidden extends":             {repository(web("", "a: {!!merge x: {extends: web}}")), "!!merge"},
	"a long image in a Dockerfile": {repository(web("build: ."), "Dockerfile", "ARG A="+strings.Repeat("x", 250)+"\nFROM "+strings.Repeat("$A", 30_000)), ""},
	"every exposed port":           {repository(web("expose: [" + repeated(3400, func(i int) string { return fmt.Sprintf("'%d-65535',", i+1) }) + "]")), ""},
	"a variable that doubles":      {repository(clean, ".env", "A0=aa\n"+repeated(60, func(i int) string { return fmt.Sprintf("A%d=$A%d$A%[2]d\n", i+1, i) })), "written out"},
	"a large variable, used often": {repository(web("command: ["+strings.Repeat("$A,\n    ", 5000)+"]"), ".env", "A="+strings.Repeat("a", 100_000)), "written out"},
	"many variables in a line":     {repository(web("command: '" + strings.Repeat("${a:-}", 40_000) + "'")), "too many variables"},
	"nearly too many in a line":    {repository(web("command: '" + strings.Repeat("${a:-}", 580) + "'")), ""},
	"nested defaults":              {repository(web("command: '" + strings.Repeat("${a:-", 580) + strings.Repeat("}", 580) + "'")), ""},
	"a long env file, read often":  {repository(web("env_file: ["+repeated(250, func(i int) string { return strings.Repeat("./", i) + "e," })+"]"), "e", strings.Repeat("A=1\n", 30_000)), "written out"},
	"a chain of extends": {repository(web("labels: ["+repeated(2000, func(i int) string { return fmt.Sprint("a", i, ",") })+"]", "s0: {extends: web}",
		repeated(100, func(i int) string { return fmt.Sprintf("s%d: {extends: s%d}\n  ", i+1, i) }))), "written out"},
	"includes of includes":            {repository("include: [1.yaml]\n"+clean, "1.yaml", "include: ["+strings.Repeat("2.yaml,", 99)+"]", "2.yaml", "include: ["+strings.Repeat("3.yaml,", 99)+"]", "3.yaml", clean), "128 times"},
	"a large file, included often":    {repository("include: ["+strings.Repeat("a.yaml,", 100)+"]", "a.yaml", web("labels: ["+repeated(2000, func(i int) string { return fmt.Sprint("a", i, ",") })+"]")), "written out"},
	"many includes after a large one": {repository("include: ["+strings.Repeat("b.yaml,", 127)+"a.yaml]", "a.yaml", web("labels: ["+repeated(3000, func(i int) string { return fmt.Sprint("a", i, ",") })+"]"), "b.yaml", "volumes: {v: }"), ""},
	"a large .env, included often":    {repository("include: ["+strings.Repeat("a.yaml,", 100)+"]", "a.yaml", clean, ".env", repeated(10_000, func(i int) string { return fmt.Sprintf("A%d=\n", i) })), "written out"},
	"a range that many extend from another file": {repository(web("", repeated(100, func(i int) string { return fmt.Sprintf("s%d: {extends: {file: a.yaml, service: s}}\n  ", i) })),
		"a.yaml", "services: {s: {image: a, ports: ['1-900']}}"), "more than 1000 ports"},
	"a base that many extend from another file": {repository(web("", repeated(45, func(i int) string { return fmt.Sprintf("s%d: {extends: {file: a.yaml, service: s}}\n  ", i) })), "a.yaml", "services: {s: {image: a}}"), ""},
	"many overrides of an include":              {repository("include: [{path: [a.yaml, "+strings.Repeat("b.yaml,", 500)+"]}]", "a.yaml", clean, "b.yaml", "{}"), "8 files or documents"},
	"a large file, included deeply": {repository("include: [a.yaml]", "a.yaml", "include: [b.yaml]", "b.yaml", "include: [c.yaml]", "c.yaml", "include: [{path: [d.yaml, e.yaml, e.yaml, e.yaml, e.yaml, e.yaml, e.yaml, e.yaml]}]",
		"d.yaml", web("labels: ["+repeated(3000, func(i int) string { return fmt.Sprint("a", i, ",") })+"]"), "e.yaml", "{}"), "written out"},
	"a dense order": {repository(web("", repeated(49, func(i int) string {
		return fmt.Sprintf("s%d: {image: example.com/web, depends_on: [%s]}\n  ", i, repeated(i, func(j int) string { return fmt.Sprint("s", j, ",") }))
	}))), ""},
	"many services":              {repository(web("", repeated(1500, func(i int) string { return fmt.Sprintf("s%d: {image: a}\n  ", i) }))), "110 services"},
	"many mentions":              {repository(web("volumes: ['./a:/a']", "a_b: {image: a}"), "a", strings.Repeat("a_b:80 ", 70_000)), ""},
	"a large mount":              {repository(web("volumes: ['./a:/a']"), "a", strings.Repeat("a", 2<<20)), "more than 512 KiB"},
	"a folder that holds itself": {repository(web("volumes: ['./a:/a']"), "a/b@", "."), "cannot be mounted"},
	"a Dockerfile that multiplies": {repository(web("build: ."), "Dockerfile", "FROM a\nENV A="+strings.Repeat("x", 250)+"\n"+strings.Repeat("ENV B=${A//x/$A$A$A$A$A$A$A}\n", 1000)+
		"ENV C=${A//x/${A//x/${A//x/$A}}}"), ""},
	"stages that copy each other": {repository(web("build: ., volumes: ['.:/a']"), "Dockerfile", "FROM a\n"+repeated(60, func(i int) string { return fmt.Sprintf("COPY a%d /a/%[1]d\n", i) })+
		repeated(60, func(i int) string {
			return fmt.Sprintf("FROM a\nCOPY --from=%d %s /a/b\n", i, strings.Repeat("/ ", 400))
		})), ""},
	"a .dockerignore that matches anywhere": {withFolders(repository(web("build: ., volumes: ['.:/a']", times(40, "s%d: {build: ., volumes: ['.:/a']}\n  ")),
		"Dockerfile", "FROM a\nCOPY . /a", ".dockerignore", times(999, "**/*a*a*a*%d\n"))), ""},
	"an example that many bind": {repository(web("", times(49, "s%d: {image: example.com/web, volumes: ['./a:/a:ro']}\n  ")), "a/.env.example", "A=\"\n"+strings.Repeat("B='\n", 1500)), ""},
	"a long example and script, bound often": {repository(web("", times(8, "s%d: {image: example.com/web, command: a.sh a.sh a.sh a.sh a.sh, volumes: ["+times(60, "'./a:/%d:ro',")+"], build: a}\n  ")),
		"a/Dockerfile", "FROM a\n"+times(60, "COPY . /%d\n"), "a/.env.example", strings.Repeat("A=1\n", 100_000), "a/a.sh", strings.Repeat("cp a b\n", 70_000)), ""},
	"many names of containers": {repository(web("environment: {"+repeated(600, func(i int) string { return fmt.Sprintf("A%d: %s,\n    ", i, times(40, fmt.Sprint(i, "x%d-1 "))) })+"}",
		times(49, "a-long-name-for-a-service-number-%d: {image: a}\n  "))), ""},
	"a Dockerfile that doubles": {repository(web("build: ."), "Dockerfile", "FROM a\nENV A=aa\n"+strings.Repeat("ENV A=$A$A\n", 5000)), ""},
}

func BenchmarkHostile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hostile)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = compose.Convert(hostile[name].files, options)
			}
		})
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(clean, "A=1")
	f.Add(web("build: {context: ., target: a}, env_file: .env, volumes: ['./.env:/a', 'v:/v'], tmpfs: '/t:size=1m', healthcheck: {test: a}, user: '1:2'",
		"a_b: {extends: web, ports: !reset [], links: ['web:w'], secrets: [s], x-preview: {job: true}}")+"volumes: {v: }\nsecrets: {s: {environment: A}}", "A=${B:-a_b:80}\nFROM a AS a\nEXPOSE 1")
	f.Fuzz(func(t *testing.T, file, other string) {
		g, files := NewWithT(t), repository(file, ".env", other, "Dockerfile", other)
		result, err := compose.Convert(files, options)
		if err != nil {
			g.Expect(err).To(And(beFault(""), HaveField("File", Not(BeEmpty())), Not(MatchError(MatchRegexp("out of range \\[|nil pointer")))))
			return
		}
		g.Expect(workload.References(&result.Spec)).To(BeEmpty())
		again, _ := compose.Convert(files, options)
		g.Expect(again.Spec).To(Equal(result.Spec))
	})
}
