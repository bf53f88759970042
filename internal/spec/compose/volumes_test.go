package compose_test

import (
	"fmt"
	"path"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// preview is the spec that a preview has after some commits.
type preview struct{ spec v1alpha1.AppSpec }

// commit gives a preview its next version.
func (p *preview) commit(file string, more ...string) *preview {
	GinkgoHelper()
	next := convert(file, more...).Spec
	workload.KeepVolumes(&next, &p.spec)
	Expect(workload.Check(&next)).To(Succeed())
	return &preview{next}
}

func start(file string, more ...string) *preview {
	GinkgoHelper()
	return new(preview).commit(file, more...)
}

// asRelease020 gives the volumes, in their order, the names that this release gave them. It knew no origins.
func (p *preview) asRelease020(names ...v1alpha1.ShortName) *preview {
	GinkgoHelper()
	Expect(p.spec.Volumes).To(HaveLen(len(names)))
	for _, w := range workload.All(&p.spec) {
		for i, mount := range w.Mounts {
			w.Mounts[i].Volume = names[slices.IndexFunc(p.spec.Volumes, func(v v1alpha1.Volume) bool { return v.Name == mount.Volume })]
		}
	}
	for i, name := range names {
		p.spec.Volumes[i].Name = name
	}
	p.spec.VolumeOrigins = nil
	return p
}

// place is the volume, and the folder in it, to which a path in a container leads. It is empty if that is no volume.
func place(container v1alpha1.Container, at string) (found string) {
	longest := 0
	for _, mount := range container.Mounts {
		if rest, inside := strings.CutPrefix(at+"/", string(mount.MountPath)+"/"); inside && len(mount.MountPath) > longest {
			found, longest = path.Join(string(mount.Volume), string(mount.SubPath), rest), len(mount.MountPath)
		}
	}
	return found
}

func (p *preview) workload(name string) workload.Workload {
	GinkgoHelper()
	return named(compose.Result{Spec: p.spec}, name)
}

// at is place for WORKLOAD:PATH.
func (p *preview) at(where string) string {
	GinkgoHelper()
	name, at, _ := strings.Cut(where, ":")
	return place(p.workload(name).Container, at)
}

const declared = "volumes: {data: , db_data: , other: }"

func store(name string, mounts ...string) string {
	return fmt.Sprintf("%s: {image: other/store, volumes: [%s]}", name, strings.Join(mounts, ", "))
}

var _ = Describe("A volume's name", func() {
	It("does not depend on a bind of the same name above it", func() {
		both := start(web("volumes: ['./data:/files']", store("db", "data:/db")) + declared)
		Expect(both.at("db:/db")).To(Equal("data"))
		Expect(both.at("app:/files")).To(And(Not(Equal("data")), Equal(start(web("volumes: ['./data:/files']")).at("app:/files"))))
	})

	It("does not depend on the order of the services", func() {
		a, b := store("a", "db_data:/db"), store("b", "./db/data:/db")
		Expect(start(web("", a, b) + declared).at("a:/db")).To(Equal(start(web("", b, a) + declared).at("a:/db")))
	})

	It("goes by a stated name, whatever the key", func() {
		keyed := func(key, name string) string {
			return start(web("", store("db", key+":/db")) + fmt.Sprintf("name: shop\nvolumes: {%s: {name: %s}}", key, name)).at("db:/db")
		}
		Expect(keyed("va", "rows")).To(And(Equal(keyed("vb", "rows")), Not(Equal(keyed("va", "rows2"))), Not(Equal("rows"))))
		Expect(keyed("vb", "shop_va")).To(Equal("va"), "the name that Compose gives the key va")
	})

	It("is one for two keys that state one name, with the larger size", func() {
		p := start(web("volumes: ['va:/a', 'vb:/b']") + "volumes: {va: {name: rows}, vb: {name: rows, x-preview: {size: 2Gi}}}")
		Expect(p.spec.Volumes).To(ConsistOf(HaveField("Size", "2Gi")))
	})

	It("is one for nested binds, with a sub-path", func() {
		p := start(web("volumes: ['./data/uploads:/uploads']", store("db", "./data:/db")))
		Expect(p.spec.Volumes).To(HaveLen(1))
		Expect(p.at("app:/uploads")).To(Equal(p.at("db:/db/uploads")))
	})

	It("is refused for a key that is another volume's name", func() {
		taken := start(web("volumes: ['./a:/a']")).at("app:/a")
		Expect(compose.Convert(repository(web("volumes: ['./a:/a', '"+taken+":/b']")+"volumes: {"+taken+": }"), options)).Error().To(beFault("would both be named"))
	})

	It("does not depend on another service's scratch space", func() {
		db := "db: {image: redis, tmpfs: ['/a:size=1m', /b]}"
		Expect(start(web("tmpfs: [/a]", db)).spec.Dependencies).To(Equal(start(web("", db)).spec.Dependencies))
	})
})

var _ = Describe("A preview that runs", func() {
	const rows = "/var/lib/postgresql/data"
	postgres := func(name, keys string) string { return name + ": {image: 'postgres:16', " + keys + "}" }

	It("keeps a folder's data when a bind around it comes, and goes", func() {
		inner := "volumes: ['./data/uploads:/uploads']"
		first := start(web(inner))
		second := first.commit(web(inner, store("db", "./data:/db:ro")))
		Expect([]string{second.at("app:/uploads"), second.at("db:/db/uploads")}).To(HaveEach(first.at("app:/uploads")))
		first = start(web(inner, store("db", "./data:/db")))
		Expect(first.commit(web(inner)).at("app:/uploads")).To(Equal(first.at("app:/uploads")))
	})

	DescribeTable("keeps a bound folder's data when a commit adds a file, and sees that file", func(keys string, placeholder ...string) {
		file := web("", "db: {"+keys+", volumes: ['./kv:/kv']}")
		first := start(file, "kv/.gitkeep", "")
		second := first.commit(file, append(placeholder, "kv/sub/seed", "1")...)
		Expect(second.at("db:/kv")).To(And(Not(BeEmpty()), Equal(first.at("db:/kv"))))
		Expect(layout(second.workload("db"))).To(ContainElement(And(HavePrefix("/kv copies"), ContainSubstring("sub/seed"))))
	},
		Entry("beside .gitkeep", "image: other/kv", "kv/.gitkeep", ""),
		Entry("in its place", "image: other/kv"),
		Entry("for a service that is built", "build: .", "kv/.gitkeep", ""),
	)

	It("keeps the data of a folder of configuration that was empty, and takes no other into the volume around it", func() {
		file := web("volumes: ['.:/app']", "proxy: {image: other/proxy, volumes: ['./certs:/etc/certs', './conf:/etc/proxy']}")
		first := start(file, "conf/a", "1")
		second := first.commit(file, "conf/a", "1", "certs/ca", "1").commit(file, "conf/a", "1", "certs/ca", "2")
		Expect(second.at("proxy:/etc/certs")).To(And(Not(BeEmpty()), Equal(first.at("proxy:/etc/certs"))))
		Expect(second.at("proxy:/etc/proxy")).To(BeEmpty())
	})

	It("shows the commit's files in an older claim that lies inside a new bind of the project", func() {
		first := start(web("volumes: ['./uploads:/app/uploads']"))
		second := first.commit(web("volumes: ['.:/app']"), "uploads/logo", "1")
		Expect(second.at("app:/app/uploads")).To(Equal(first.at("app:/app/uploads")))
		Expect(layout(second.workload("app"))).To(ContainElement("/app/uploads copies logo"))
	})

	It("shows what was written in a folder after the last service that could write there has gone", func() {
		first := start(web("volumes: ['./data/uploads:/uploads', './site:/site']"), "site/a", "1")
		second := first.commit(web("volumes: ['./data:/data:ro', './site:/site:ro']"), "site/a", "1")
		Expect([]string{second.at("app:/data/uploads"), second.at("app:/site")}).To(HaveExactElements(first.at("app:/uploads"), first.at("app:/site")))
	})

	It("gives a build's source that has become read-only each image's files, in the volume that it was", func() {
		const dockerfile = "FROM a\nCOPY . /app"
		second := start(web("build: ., volumes: ['.:/app']"), "Dockerfile", dockerfile).commit(web("build: ., volumes: ['.:/app:ro']"), "Dockerfile", dockerfile)
		Expect(layout(second.workload("app"))).To(ConsistOf("/app is project ro", "/app copies the image's /app"))
	})

	It("grows a claim only to a size that the file states", func() {
		file := func(volume, at string) string {
			return web("volumes: ['./kv:/kv', 'data:"+at+"']") + "volumes: {data: " + volume + "}"
		}
		second := start(file("", "/a")).commit(file("", "/app/node_modules"), "kv/seed", "1")
		Expect(second.spec.Volumes).To(HaveEach(HaveField("Size", "1Gi")))
		Expect(second.commit(file("{x-preview: {size: 4Gi}}", "/a")).spec.Volumes).To(ContainElement(HaveField("Size", "4Gi")))
	})

	It("keeps the rows of a bound database file when a commit binds the project instead", func() {
		first := start(web("volumes: ['./shop.db:/app/shop.db']"))
		Expect(first.commit(web("volumes: ['.:/app']")).at("app:/app/shop.db")).To(And(Not(BeEmpty()), Equal(first.at("app:/app/shop.db"))))
	})

	It("keeps a built database's folder whatever files it gains, where the image has nothing", func() {
		file, dockerfile := web("build: ., volumes: ['./kv:/kv']"), "FROM a\nCOPY . /app"
		first := start(file, "Dockerfile", dockerfile)
		Expect(first.commit(file, "Dockerfile", dockerfile, "kv/seed.sql", "").at("app:/kv")).To(And(Not(BeEmpty()), Equal(first.at("app:/kv"))))
	})

	It("keeps an anonymous volume when its service is renamed, and gives none of it to one that takes the old name", func() {
		first := start(web("", postgres("db", "volumes: ["+rows+"]")))
		second := first.commit(web("", postgres("pg", "volumes: ["+rows+"]")))
		third := second.commit(web("", postgres("db", "volumes: ["+rows+"]"), postgres("pg", "volumes: ["+rows+"]")))
		Expect([]string{second.at("pg:" + rows), third.at("pg:" + rows)}).To(HaveEach(first.at("db:" + rows)))
		Expect(third.at("db:" + rows)).NotTo(Equal(first.at("db:" + rows)))
	})

	It("gives no anonymous volume to another program that replaces its service", func() {
		first := start(web("", "cache: {image: redis, volumes: [/data]}"))
		Expect(first.commit(web("", "s3: {image: minio/minio, volumes: [/data]}")).at("s3:/data")).NotTo(Equal(first.at("cache:/data")))
	})

	It("keeps a database's own volume when the one beside it goes", func() {
		first := start(web("", postgres("db", "volumes: ['./dumps:/dumps']")))
		Expect(first.commit(web("", postgres("db", ""))).commit(web("", postgres("pg", ""))).at("pg:" + rows)).To(And(Not(BeEmpty()), Equal(first.at("db:"+rows))))
	})

	DescribeTable("gives a database with no volume no new probe, which would restart it", func(before, after string) {
		first := start(web("", "db: {"+before+"}"))
		second := first.commit(web("", "db: {"+after+"}")).commit(web("", "db: {"+after+"}"))
		Expect(second.spec.Dependencies).To(Equal(first.spec.Dependencies))
		Expect(second.commit(web("", "db: {"+after+", working_dir: /}")).workload("db").Port).NotTo(BeZero(), "once it restarts anyway")
	},
		Entry("when ports takes the place of expose", "image: other/pg, expose: [5433]", "image: other/pg, ports: ['5433:5433']"),
		Entry("when it first states its port", "image: postgres, command: -c listen_addresses=*", "image: postgres, command: -c listen_addresses=*, ports: ['5432:5432']"),
	)

	It("gives no new probe to a database with a private value, although that is sealed anew each time", func() {
		sealed := func(keys, text string) v1alpha1.AppSpec {
			spec := convert(web("", "db: {image: other/pg, "+keys+"}")).Spec
			spec.Dependencies[0].Env = []v1alpha1.EnvVar{{Name: "PASSWORD", Sealed: text}}
			return spec
		}
		running, next := sealed("expose: [5433]", "first"), sealed("ports: ['5433:5433']", "second")
		workload.KeepVolumes(&next, &running)
		Expect(next.Dependencies[0].Port).To(BeNil())
	})

	It("remembers more dropped volumes than a spec can have", func() {
		first := start(web("volumes: ['./a:/a', './a/b:/b']"))
		p := first
		for i := range 25 {
			p = p.commit(web(fmt.Sprintf("volumes: [/v%d]", i)))
		}
		Expect(p.commit(web("volumes: ['./a/b:/b']")).at("app:/b")).To(Equal(first.at("app:/b")))
	})

	Describe("from release 0.2.0", func() {
		It("keeps its pods' mounts, and gives a new bind no claim of theirs", func() {
			old := start(web("", store("db", "data:/db")) + declared).asRelease020("data")
			p := old.commit(web("volumes: ['./data:/db']", store("db", "data:/db")) + declared)
			Expect(p.spec.Dependencies).To(Equal(old.spec.Dependencies))
			Expect(p.at("app:/db")).NotTo(Equal("data"))
		})

		It("keeps numbered names through a swap, a drop and a return", func() {
			a, b := store("a", "./data:/db"), store("b", "data:/db")
			old := start(web("", a, b)+declared).asRelease020("data", "data-2")
			for _, p := range []*preview{old.commit(web("", b, a) + declared), old.commit(web("")).commit(web("", b) + declared).commit(web("", b, a) + declared)} {
				Expect([]string{p.at("a:/db"), p.at("b:/db")}).To(HaveExactElements("data", "data-2"))
			}
		})

		It("gives a new volume neither the name of a dropped one, nor the claim that was mounted in its place", func() {
			old := start(web("volumes: ['./data:/files']", store("db", "db_data:/db"))+declared).asRelease020("data", "db-data")
			p := old.commit(web("", store("db", "other:/db"), store("new", "data:/new")) + declared)
			Expect([]string{p.at("db:/db"), p.at("new:/new")}).NotTo(ContainElement(BeElementOf("data", "db-data")))
		})

		It("knows a volume again whose key, service or path has changed", func() {
			old := start(web("volumes: ['va:/a', 'other:/b']", postgres("db", "volumes: ["+rows+"]"))+"volumes: {va: {name: shop}, other: }").asRelease020("va", "other", "db-data")
			p := old.commit(web("volumes: ['vb:/a']", postgres("pg", "volumes: ["+rows+"]"), store("new", "other:/c")) + "volumes: {vb: {name: shop}, other: }")
			Expect([]string{p.at("app:/a"), p.at("new:/c"), p.at("pg:" + rows)}).To(HaveExactElements("va", "other", "db-data"))
		})

		It("leaves nested binds, and two keys with one name, the claims that each has", func() {
			old := start(web("volumes: ['./x:/a', './y:/b', 'vc:/c', 'vd:/d']")+"volumes: {vc: , vd: }").asRelease020("vc", "vd", "data", "data-uploads")
			file := web("volumes: ['./data:/a', './data/uploads:/b', 'vc:/c', 'vd:/d']") + "volumes: {vc: {name: one}, vd: {name: one}}"
			Expect(old.commit(file).commit(file).spec.Mounts).To(Equal(old.spec.Mounts))
		})

		It("keeps the data of a folder that gains a file, and the database's volume beside it", func() {
			file := web("", "db: {image: redis, volumes: ['./kv:/kv']}")
			p := start(file).asRelease020("kv", "db-data").commit(file, "kv/seed", "1").commit(file, "kv/seed", "2")
			Expect([]string{p.at("db:/kv"), p.at("db:/data")}).To(HaveExactElements("kv", "db-data"))
		})
	})
})

var _ = DescribeTable("deploy.update_config.order", func(order string, want v1alpha1.Rollout, withVolume v1alpha1.Rollout) {
	keys := "deploy: {update_config: {" + order + "}}"
	spec := convert(web(keys, "worker: {image: example.com/web, "+keys+"}", "cache: {image: redis, "+keys+"}", "db: {image: redis, volumes: [/data], "+keys+"}")).Spec
	Expect([]v1alpha1.Rollout{spec.Rollout, spec.Components[0].Rollout, spec.Dependencies[0].Rollout}).To(HaveEach(want))
	Expect(spec.Dependencies[1].Rollout).To(Equal(withVolume))
},
	Entry(nil, "order: stop-first", v1alpha1.RolloutStopFirst, v1alpha1.RolloutStopFirst),
	Entry(nil, "order: start-first", v1alpha1.RolloutOverlap, v1alpha1.Rollout("")),
	Entry(nil, "parallelism: 1", v1alpha1.Rollout(""), v1alpha1.Rollout("")),
)
