package compose_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var nameHash = regexp.MustCompile(`-[0-9a-f]{8,}$`)

// layout describes each of a workload's mounts and files in a line, without the hashes in the names.
func layout(w workload.Workload) (lines []string) {
	add := func(words ...string) {
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	when := func(is bool, word string) string { return map[bool]string{true: word}[is] }
	for _, m := range w.Mounts {
		add(string(m.MountPath), "is", path.Join(nameHash.ReplaceAllString(string(m.Volume), ""), string(m.SubPath)), when(m.ReadOnly, "ro"), when(m.Fill, "filled"))
	}
	for _, f := range w.Files {
		var from []string
		for _, entry := range workload.Entries(f) {
			from = append(from, string(entry.Path)+when(entry.Path == "", "a file")+when(entry.Sealed, "(sealed)"))
		}
		if f.FromImage != nil {
			from = []string{when(f.FromImage.Image == "", "the image's"), nameHash.ReplaceAllString(string(f.FromImage.Image), ""), string(f.FromImage.Path)}
		}
		add(string(f.MountPath), when(f.Copy == "", "mounts"), when(f.Copy != "", "copies"), strings.Join(from, " "), when(f.Copy == v1alpha1.CopyReadOnly, "ro"))
	}
	return lines
}

// committed is a repository in which Git tracks every file. It counts the folders that are listed.
type committed struct {
	fstest.MapFS
	listings *int
}

func commitOf(files fstest.MapFS) committed { return committed{files, new(int)} }

func (c committed) ReadDir(name string) ([]fs.DirEntry, error) {
	*c.listings++
	return c.MapFS.ReadDir(name)
}

func (c committed) GitEntries(folder string, _ []string) (all []change.GitEntry, _ error) {
	entries, err := c.ReadDir(folder)
	for _, entry := range entries {
		sum := sha256.New()
		for _, name := range slices.Sorted(maps.Keys(c.MapFS)) {
			if strings.HasPrefix(name+"/", path.Join(folder, entry.Name())+"/") {
				fmt.Fprintf(sum, "%q%q", name, c.MapFS[name].Data)
			}
		}
		all = append(all, change.GitEntry{Name: entry.Name(), ID: fmt.Sprintf("%x", sum.Sum(nil)), Mode: "100644"})
	}
	return all, err
}

var boundProject = []string{
	"site/index.html", "page", "conf/a.conf", "1", "keys/.env.example", "A=1", "uploads/.gitkeep", "", "shop.db", "rows", "init/a.sql", "1",
	"whole/Dockerfile", "FROM a\nWORKDIR /app\nCOPY . .", "whole/src/main.js", "code", "whole/views/a.html", "page", "whole/notes/a.md", "text", "whole/.dockerignore", "notes\nDockerfile",
	"dev/Dockerfile", "FROM a\nWORKDIR /app\nCOPY package.json .\nRUN npm install", "dev/package.json", "{}",
	"staged/Dockerfile", "FROM a AS b\nWORKDIR /src\nCOPY . .\nFROM a\nCOPY --from=b /src /app\nCOPY --from=b /src/lib /lib2", "staged/lib/a.rb", "code",
	"deep/Dockerfile", "FROM a\nCOPY . /app", "deep/.dockerignore", "conf/db.yml\n**/*.md\nlog/*\ndist", "deep/conf/db.yml", "1", "deep/conf/app.yml", "1",
	"deep/posts/2024/a.md", "text", "deep/log/.keep", "", "deep/dist/.gitkeep", "",
}

var _ = DescribeTable("What a service mounts", func(services string, want ...string) {
	file := "services:\n  web: {image: example.com/web, ports: ['80:8080']}\n  " + strings.ReplaceAll(services, "; ", "\n  ") + "\nvolumes: {shared: }"
	Expect(layout(named(convert(file, boundProject...), "it"))).To(ConsistOf(want))
},
	Entry("a folder that nobody writes", "it: {image: a, volumes: ['./site:/www:ro']}", "/www copies index.html ro"),
	Entry("a writable folder", "it: {image: a, volumes: ['./site:/www']}", "/www is site", "/www copies index.html"),
	Entry("a folder that another writes", "it: {image: a, volumes: ['./site:/www:ro']}; b: {image: b, volumes: ['./site:/out']}", "/www is site ro", "/www copies index.html"),
	Entry("a folder inside one that another writes", "it: {image: a, volumes: ['./site:/www:ro']}; b: {image: b, volumes: ['.:/app']}", "/www is project/site ro", "/www copies index.html"),
	Entry("a folder in which another writes one", "it: {image: a, volumes: ['./site:/www:ro']}; b: {image: b, volumes: ['./site/new:/out']}", "/www is site ro", "/www copies index.html"),
	Entry("a folder that Git keeps empty", "it: {image: a, volumes: ['./uploads:/up']}", "/up is uploads", "/up copies"),
	Entry("a database's folder", "it: {image: redis, volumes: ['./rows:/data']}", "/data is rows"),
	Entry("one that is named like a file", "it: {image: redis, volumes: ['./cache.db:/data']}", "/data is cache-db"),
	Entry("a hidden one that is", "it: {image: a, volumes: ['./.db:/rows']}", "/rows is db", "/rows copies"),
	Entry("configuration", "it: {image: a, volumes: ['./conf:/etc/a']}; b: {image: b, volumes: ['.:/app']}", "/etc/a copies a.conf"),
	Entry("configuration that another writes", "it: {image: a, volumes: ['./conf:/etc/a:ro']}; b: {image: b, volumes: ['./conf:/etc/b']}", "/etc/a is conf ro", "/etc/a copies a.conf"),
	Entry("a seed", "it: {image: a, volumes: ['./init:/docker-entrypoint-initdb.d']}; b: {image: b, volumes: ['.:/app']}", "/docker-entrypoint-initdb.d copies a.sql"),
	Entry("a file", "it: {image: a, volumes: ['./conf/a.conf:/a:ro', './conf/a.conf:/b']}", "/a mounts a file", "/b copies a file"),
	Entry("the example of a file that is missing", "it: {image: a, volumes: ['./keys/.env:/a:ro', './gone.ini:/b']}", "/a mounts a file"),
	Entry("a database file", "it: {image: a, volumes: ['./shop.db:/app/a.db', './var/new.sqlite:/new']}",
		"/app/a.db is project/shop.db", "/app/a.db copies a file", "/new is project/var/new.sqlite", "/new copies a file"),

	Entry("source that the Dockerfile copies, with what .dockerignore leaves out", "it: {build: whole, volumes: ['./whole:/app', /app/node_modules]}",
		"/app is whole", "/app copies the image's /app", "/app/notes is whole/notes", "/app/notes copies a.md", "/app/node_modules is tmpfs-disk filled"),
	Entry("source with such files further down", "it: {build: deep, volumes: ['./deep:/app:ro']}",
		"/app/conf/db.yml copies a file ro", "/app/posts/2024/a.md copies a file ro", "/app/dist copies the image's /app/dist ro"),
	Entry("source that comes through another stage", "it: {build: staged, volumes: ['./staged:/app', './staged/lib:/lib2']}",
		"/app is staged", "/app copies the image's /app", "/lib2 is staged/lib", "/lib2 copies the image's /lib2"),
	Entry("source in the working folder of PHP's image", `it: {build: {context: site, dockerfile_inline: "FROM php:8-apache\nCOPY . ."}, volumes: ['./site:/var/www/html']}`,
		"/var/www/html is site", "/var/www/html copies the image's /var/www/html"),
	Entry("source over an image that has only what is made of it", `it: {build: {context: site, dockerfile_inline: "FROM a\nCOPY --from=b /out /app/dist"}, volumes: ['./site:/app:ro']}`,
		"/app copies index.html ro", "/app/dist copies the image's /app/dist ro"),
	Entry("parts of that source", "it: {build: whole, volumes: ['./whole/src:/app/src', './whole/notes:/app/notes', './whole/views:/app/views:ro']}",
		"/app/src is whole/src", "/app/src copies the image's /app/src", "/app/notes is whole/notes", "/app/notes copies a.md"),
	Entry("source at another path than the Dockerfile's", "it: {build: whole, volumes: ['./whole/src:/src:ro']}", "/src copies main.js ro"),
	Entry("source that the Dockerfile does not copy", "it: {build: dev, volumes: ['./dev:/app']}",
		"/app is dev", "/app copies Dockerfile package.json", "/app/node_modules is dev/node_modules", "/app/node_modules copies the image's /app/node_modules"),
	Entry("source whose packages are installed at the start", "it: {build: {dockerfile_inline: FROM a}, volumes: ['./dev:/app']}", "/app is project/dev", "/app copies Dockerfile package.json"),
	Entry("a folder that only the build makes", "it: {build: whole, volumes: ['./dist:/app/dist']}", "/app/dist is dist", "/app/dist copies the image's /app/dist"),

	Entry("a named volume", "it: {image: a, volumes: ['shared:/a']}", "/a is shared filled"),
	Entry("one with nocopy", "it: {image: a, volumes: [{type: volume, source: shared, target: /a, volume: {nocopy: true}}]}", "/a is shared"),
	Entry("one that it serves for a build", "it: {image: nginx, volumes: ['shared:/www']}; b: {build: whole, volumes: ['shared:/out']}", "/www is shared"),
	Entry("one that holds a database", "it: {build: whole, volumes: ['shared:/backup']}; b: {image: redis, volumes: ['shared:/data']}", "/backup is shared"),
	Entry("one for its packages", "it: {build: whole, volumes: ['shared:/app/node_modules']}", "/app/node_modules is shared filled", "/app/node_modules copies the image's /app/node_modules"),
	Entry("or for what it has compiled", "it: {build: whole, volumes: ['shared:/app/dist']}", "/app/dist is shared filled", "/app/dist copies the image's /app/dist"),
	Entry("an anonymous volume over its code", "it: {build: whole, volumes: [/app]}", "/app is it-app filled", "/app copies the image's /app"),
	Entry("a tmpfs", "it: {image: a, tmpfs: [/a], shm_size: 1m}", "/a is tmpfs filled", "/dev/shm is tmpfs-1mi"),

	Entry("a Dockerfile's VOLUME", `it: {build: {dockerfile_inline: "FROM a\nVOLUME /kv"}}`, "/kv is it-kv filled", "/kv copies the image's /kv"),
	Entry("a well-known database's VOLUME", "it: {image: 'postgres:17'}", "/var/lib/postgresql/data is it-data filled"),
	Entry("but not one that it has moved", "it: {image: 'postgres:17', environment: [PGDATA=/pg/a], volumes: ['shared:/pg']}", "/pg is shared filled"),
	Entry("nor a job's", "it: {image: 'postgres:17', x-preview: {job: true}}"),

	Entry("another service's volumes", "it: {image: a, volumes_from: [b, 'c:ro'], volumes: ['shared:/own']}; b: {image: b, volumes: [/a, /own, './site:/www']}; c: {image: redis}",
		"/own is shared filled", "/a is b-a", "/www is site", "/www copies index.html", "/data is c-data ro"),
	Entry("those that the other takes from a third", "it: {image: a, volumes_from: [b]}; b: {image: b, volumes_from: [c]}; c: {image: c, volumes: [/a]}", "/a is c-a"),
)

var _ = It("gives each VOLUME in an image's config a volume, and leaves the service's role as it is", func() {
	with := options
	with.ReadConfigs = func([]string) []v1alpha1.ImageConfig {
		return []v1alpha1.ImageConfig{{Image: "dpage/pgadmin4", Volumes: []string{"/var/lib/pgadmin", "/", "/tmp"}}}
	}
	it := named(Must(compose.Convert(repository(web("", "it: {image: dpage/pgadmin4, tmpfs: [/tmp]}")), with)), "it")
	Expect(layout(it)).To(ConsistOf("/var/lib/pgadmin is it-pgadmin filled", "/tmp is tmpfs filled"))
	Expect(it.Role).To(Equal(workload.Component))
})

var _ = It("leaves an image's VOLUME in its container once the preview has all the volumes that it may", func() {
	result := convert(web("volumes: ["+times(20, "/v%d,")+"]", "it: {image: redis}"))
	Expect(named(result, "it").Mounts).To(BeEmpty())
	Expect(result).To(haveNote("what it writes in /data lasts only as long as its container"))
})

var _ = It("refuses more binds than it can compare", func() {
	file := web("volumes: ["+times(60, "'./a%[1]d:/a%[1]d:ro',")+"]", times(8, "s%d: {image: a, volumes_from: [web]}\n  "))
	Expect(compose.Convert(repository(file), options)).Error().To(beFault("a preview may have 500 binds"))
})

var _ = It("refuses volumes_from of a container", func() {
	Expect(compose.Convert(repository(web("volumes_from: ['container:a']")), options)).Error().To(beFault("compose.yaml:2: service web: volumes_from: container:a is no service"))
})

var _ = It("seals a secret's file in a bound folder too", func() {
	with := options
	with.Seal = func([]byte) (string, error) { return "c2VhbGVk", nil }
	result := Must(compose.Convert(repository(web("volumes: ['./a:/a:ro']", "b: {image: b, secrets: [key], profiles: [b]}")+"secrets: {key: {file: a/key}}", "a/key", "1", "a/open", "2"), with))
	Expect(layout(named(result, "app"))).To(ContainElement("/a copies key(sealed) open ro"))
})

var _ = It("starts a database file empty if it is private, since a sealed one could not keep its rows", func() {
	with := options
	with.Private = func(name string) bool { return strings.HasSuffix(name, ".db") }
	result := Must(compose.Convert(repository(web("volumes: ['./a:/a', './a/b.db:/b']"), "a/b.db", "rows", "a/c", "1"), with))
	Expect(layout(named(result, "app"))).To(ConsistOf("/a is a", "/a copies c", "/b is a/b.db", "/b copies a file"))
	Expect(result).To(And(haveNote("a/b.db is left out"), haveNote("./a/b.db starts empty"), HaveField("Unsealed", BeEmpty())))
})

var _ = It("starts a database's folder empty if Git neither tracks nor ignores what is there", func() {
	with := options
	with.Private = func(name string) bool { return strings.HasPrefix(name, "rows/") }
	result := Must(compose.Convert(repository(web("", "db: {image: mysql, volumes: ['./rows:/var/lib/mysql']}"), "rows/ibdata1", strings.Repeat("-", 1<<20)), with))
	Expect(layout(named(result, "db"))).To(ConsistOf("/var/lib/mysql is rows"))
})

var _ = Describe("A bind that needed no folder image in release 0.2.0", func() {
	const built = "services:\n  web: {build: ., image: example.com/web, ports: [80], volumes: ['.:/app']}"

	It("needs none for what .dockerignore leaves out", func() {
		files := repository(built, "Dockerfile", "FROM a\nCOPY . /app", ".dockerignore", "docs\nmedia\nlarge.psd\nsmall", "small", "1", "large.psd", change.LFSPointer)
		withFiles(files, 250, "docs/%d", "text")
		withFiles(files, 250, "media/%d", "picture")
		result := Must(compose.Convert(commitOf(files), options))
		Expect(result.FolderImages).To(BeEmpty())
		Expect(layout(named(result, "app"))).To(ContainElement("/app/small copies a file"))
		Expect(result).To(And(haveNote("it lacks docs, large.psd, media, which .dockerignore keeps out of the image"), HaveField("Notes", HaveLen(1))))
	})

	It("leaves the room in the spec to the other binds", func() {
		half := strings.Repeat("-", 300<<10)
		files := repository(built+"\n  b: {image: b, volumes: ['./site:/www']}", "Dockerfile", "FROM a\nCOPY . /app", ".dockerignore", "media", "media/a", half, "site/a", half)
		Expect(compose.Convert(commitOf(files), options)).To(HaveField("FolderImages", BeEmpty()))
	})

	It("needs none for many folders, or for a link to a file", func() {
		files := repository(web("volumes: ['./site:/www']"), "site/link@", "0/a")
		withFiles(files, 100, "site/%d/a", "page")
		Expect(compose.Convert(commitOf(files), options)).To(HaveField("FolderImages", BeEmpty()))
	})

	It("has the image's files if no name is given for a folder image", func() {
		files := repository(built, "Dockerfile", "FROM a\nCOPY src /app/src")
		withFiles(files, 250, "src/%d", "code")
		result := Must(compose.Convert(commitOf(files), compose.Options{}))
		Expect(layout(named(result, "app"))).To(ContainElement("/app copies the image's /app"))
		Expect(result).To(haveNote(". has only what the Dockerfile puts at /app"))
	})
})

var _ = Describe("A bound project that lacks its .env", func() {
	const example = "APP=shop\nexport PASSWORD=\"an\nexample\" # Change it.\r\nKEY=\n"
	envFile := func(with compose.Options, keys string, more ...string) (file v1alpha1.Files) {
		result := Must(compose.Convert(repository(web(keys), append(more, ".env.example", example)...), with))
		if i := slices.IndexFunc(result.Spec.Files, func(f v1alpha1.Files) bool { return f.MountPath == "/www/.env" }); i >= 0 {
			return result.Spec.Files[i]
		}
		return file
	}

	DescribeTable("gets the example, with a source's variables on top", func(bind string) {
		source := options
		source.Variables = map[string]string{"PASSWORD": "a $b", "OTHER": "it's"}
		Expect(envFile(source, "volumes: ['"+bind+"']").Text).To(HaveValue(Equal("APP=shop\nPASSWORD='a $b'\r\nKEY=\nOTHER=\"it's\"\n")))
	},
		Entry("in a folder", ".:/www"),
		Entry("by itself", "./.env:/www/.env"),
	)

	It("gets of an ignored one only the values that the Compose file uses, and those as private", func() {
		laptop := options
		laptop.Untracked = func(name string) bool { return name == ".env" }
		laptop.Private = laptop.Untracked
		Expect(envFile(laptop, "volumes: ['.:/www'], environment: {A: $PASSWORD}", ".env", "PASSWORD=mine\nKEY=mine").Content).
			To(Equal(v1alpha1.Content{Text: new("APP=shop\nPASSWORD=mine\r\nKEY=\n")}))
		Expect(Must(compose.Convert(repository(web("volumes: ['.:/www'], command: $KEY"), ".env", "KEY=mine", ".env.example", example), laptop)).Unsealed).To(ContainElement("/www/.env"))
	})

	It("has in its environment those of the example's values that need the preview's hosts", func() {
		result := convert(web("volumes: ['.:/www'], environment: {OWN: a}"), ".env.example", "URL=\"http://localhost/a\"\nOWN=http://localhost\nALLOWED_HOSTS=localhost,web # More.\nDB=localhost")
		Expect(envOf(result.Spec.Container)).To(Equal(map[string]string{"URL": "$(PREVIEW_URL)/a", "OWN": "a", "ALLOWED_HOSTS": "localhost,$(PREVIEW_HOST),web"}))
		Expect(result.Notes).To(HaveLen(1))
	})

	DescribeTable("gets none", func(keys string, more ...string) {
		Expect(envFile(options, "volumes: ['.:/www'], "+keys, more...)).To(BeZero())
	},
		Entry("if one is committed", "", ".env", "A=1"),
		Entry("if its command copies the example", "command: sh -c 'test -f .env || cp .env.example .env'"),
		Entry("or another file", "command: sh -c 'cp -n .env.docker .env && serve'"),
		Entry("if a bound script does", "command: sh /www/bin/run.sh", "bin/run.sh", "cp .env.example .env"),
		Entry("if a script in its image does", "build: php", "php/Dockerfile", "FROM a\nCOPY entrypoint /bin/", "php/entrypoint", "cp .env.example .env"),
	)
})

var _ = Describe("A large bind", func() {
	const file = "services:\n  web: {image: nginx, ports: ['80:80'], volumes: ['./shop:/www:ro']}\n  php: {image: 'php:fpm', volumes: ['./shop:/www']}\n" +
		"  db: {image: mariadb, volumes: ['./seed.sql:/docker-entrypoint-initdb.d/a.sql']}"
	large := func(more ...string) committed {
		files := repository(file, append([]string{"seed.sql", strings.Repeat("-", 1300<<10)}, more...)...)
		for folder := range 50 {
			withFiles(files, 100, fmt.Sprint("shop/", folder, "/%d.php"), "code")
		}
		return commitOf(files)
	}
	images := func(files committed, pattern string) (names []string) {
		for _, image := range Must(compose.Convert(files, compose.Options{Images: pattern})).FolderImages {
			names = append(names, image.Image)
		}
		return names
	}

	It("comes from one image for all who bind it, after a few listings", func() {
		files := large()
		result := Must(compose.Convert(files, options))
		Expect(layout(named(result, "app"))).To(ConsistOf("/www is shop ro", "/www copies example.com/files:files /files"))
		Expect(named(result, "php").Files).To(Equal(result.Spec.Files))
		Expect(named(result, "db").Files).To(ConsistOf(HaveField("FromImage.OneFile", true)))
		Expect(result.FolderImages).To(ConsistOf(HaveField("Source", "shop"), HaveField("Source", "seed.sql")))
		Expect(result.Spec.Volumes).To(ContainElement(HaveField("Size", workload.LargeVolumeSize)))
		Expect(*files.listings).To(BeNumerically("<", 10))
	})

	It("has a name that changes with its own content alone, in one repository", func() {
		first := images(large(), "example.com/shop:{{service}}-1")
		Expect(first).To(HaveEach(HavePrefix("example.com/shop:files-")))
		Expect(images(large("README.md", "new"), "example.com/shop:{{service}}-2")).To(Equal(first))
		Expect(images(large("shop/1/new.php", ""), "example.com/shop:{{service}}-2")).To(HaveExactElements(first[0], Not(Equal(first[1]))))
	})

	It("is refused with the way out where it can have no image", func() {
		Expect(compose.Convert(large(), compose.Options{})).Error().To(And(beFault("compose.yaml:4: service db: volumes: ./seed.sql cannot be mounted without an image"), beFault("Give --images")))
		Expect(compose.Convert(large().MapFS, options)).Error().To(beFault("only what Git tracks"))
	})
})

var _ = It("names the mounted files in which localhost stays, in one note", func() {
	const text = "http://localhost:80"
	result := convert(web("volumes: ['./a:/a']", "b: {image: b, volumes: ['./a:/a']}"), "a/README.md", text, "a/compose.yaml", text, "a/config.js", text, "a/docs/a.js", text)
	Expect(result.Notes).To(ConsistOf(HaveField("Text", ContainSubstring("stays as it is in /a/config.js, /a/docs/a.js, and so"))))
})

var _ = DescribeTable("An empty bind that a service may write gets a note", func(services string, notes int) {
	Expect(convert(web("", strings.Split(services, "; ")...)).Notes).To(And(HaveLen(notes), Not(ContainElement(Not(HaveField("Text", ContainSubstring("is empty in a preview")))))))
},
	Entry("if it is for a build's output", "it: {image: a, volumes: ['./ui/dist:/srv']}", 1),
	Entry("or for a proxy's pages", "it: {image: nginx, volumes: ['./out:/usr/share/nginx/html']}", 1),
	Entry("but not if another service can build there", "it: {image: nginx, volumes: ['./ui/dist:/srv']}; b: {image: 'node:22', volumes: ['./ui:/ui']}", 0),
	Entry("nor if it is for logs", "it: {image: nginx, volumes: ['./logs:/var/log/nginx']}", 0),
)

var _ = It("leaves out of a bound folder a link to an ignored file, and an ignored example", func() {
	with := options
	with.Untracked = func(name string) bool { return name == "key" || name == "a/.env.example" }
	result := Must(compose.Convert(repository(web("volumes: ['./a:/a:ro']"), "a/page", "1", "a/link@", "../key", "key", "mine", "a/.env.example", "A=mine"), with))
	Expect(layout(named(result, "app"))).To(ConsistOf("/a copies page ro"))
})
