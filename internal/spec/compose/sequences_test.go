package compose_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/test/commits"
	. "neuralops.ca/preview-operator/test/harness"
)

// stored is a spec as it comes back from the API server.
func stored(spec *v1alpha1.AppSpec) (copied *v1alpha1.AppSpec) {
	Expect(json.Unmarshal(Must(json.Marshal(spec)), &copied)).To(Succeed())
	return copied
}

// reachable gives, for all the data that a mount shows, its path in the container.
func reachable(s commits.Service, mount commits.Mount) map[string]string {
	paths := map[string]string{s.Data(mount): mount.Target}
	for _, inner := range []string{"data/uploads", "data/uploads/small"} {
		if rest, inside := strings.CutPrefix(inner, mount.Folder+"/"); inside {
			paths["folder/"+inner] = mount.Target + "/" + rest
		}
	}
	return paths
}

// asRelease020 gives a commit's volumes the names that this release gave them, in the order of the file.
func asRelease020(commit commits.Commit, spec *v1alpha1.AppSpec) {
	names := map[string]v1alpha1.ShortName{}
	spec.Volumes, spec.VolumeOrigins = nil, nil
	for _, s := range commit.Services {
		mounts := s.Workload(spec).Mounts
		for i, mount := range mounts {
			stated, base := commits.Mount{Target: string(mount.MountPath)}, s.Name+"-data"
			if j := slices.IndexFunc(s.Mounts, func(m commits.Mount) bool { return m.Target == stated.Target }); j >= 0 {
				if stated, base = s.Mounts[j], cmp.Or(s.Mounts[j].Folder, s.Name+"-"+path.Base(stated.Target)); stated.Volume > 0 {
					base = commit.Volumes[stated.Volume-1].Key
				}
			}
			data, base := s.Data(stated), strings.NewReplacer("_", "-", "/", "-").Replace(base)
			for n, name := 2, base; names[data] == ""; n, name = n+1, fmt.Sprint(base, "-", n) {
				if !slices.Contains(slices.Collect(maps.Values(names)), v1alpha1.ShortName(name)) {
					names[data] = v1alpha1.ShortName(name)
					spec.Volumes = append(spec.Volumes, v1alpha1.Volume{Name: names[data], Size: "1Gi"})
				}
			}
			mounts[i].Volume, mounts[i].SubPath = names[data], ""
		}
	}
}

var _ = DescribeTable("Through any commits, each volume keeps its claim and its place in it, and no two share one", func(fromRelease020 bool) {
	Property(func(t *rapid.T, g Gomega) {
		running, places, owners := &v1alpha1.AppSpec{}, map[string]string{}, map[string]string{}
		all := commits.Sequence(8).Draw(t, "commits")
		if fromRelease020 {
			// If the first commit after the upgrade puts a folder in the place of a volume of the same name, nothing tells the two apart.
			all = slices.Insert(all, 1, all[0])
		}
		for i, commit := range all {
			converted := Must(commit.Convert())
			spec := converted.DeepCopy()
			workload.KeepVolumes(spec, running)
			if fromRelease020 && i == 0 {
				asRelease020(commit, spec)
			} else {
				again := spec.DeepCopy()
				workload.KeepVolumes(again, running)
				g.Expect(stored(again)).To(BeComparableTo(stored(spec)), "as when the plugin tries a write again")
			}
			g.Expect(workload.Check(spec)).To(Succeed())
			running = stored(spec)
			for _, s := range commit.Services {
				container := s.Workload(running).Container
				for _, mount := range s.Mounts {
					holds := func(folder string) bool { return strings.HasPrefix(folder+"/", mount.Folder+"/") }
					hasFiles := mount.Folder != "" && slices.ContainsFunc(commit.Seeded, holds)
					if hasFiles && place(container, mount.Target) == "" {
						g.Expect(places).NotTo(HaveKey(s.Data(mount)), "a folder that was a volume has become files")
						continue
					}
					for data, at := range reachable(s, mount) {
						if fromRelease020 && at != mount.Target {
							continue // That release kept nested binds apart.
						}
						now := place(container, at)
						if places[data] == "" && owners[now] == "" {
							places[data], owners[now] = now, data
						}
						g.Expect(now).To(And(Not(BeEmpty()), Equal(places[data])), "%s in %s at commit %.7s; that place has %s", data, s.Name, commit.SHA, owners[now])
					}
				}
			}
			if !fromRelease020 || i > 0 {
				workload.KeepVolumes(converted, running)
				g.Expect(stored(converted)).To(BeComparableTo(running), "the same commit again")
			}
		}
	})
},
	Entry("in a new preview", false),
	Entry("in one that release 0.2.0 made", true),
)
