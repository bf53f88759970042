package fill

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	. "neuralops.ca/preview-operator/test/harness"
)

// The paths are few, so that versions collide, and a file of one is a folder of the next.
var anyPath = rapid.SampledFrom([]string{"a", "b", "c", "a/a", "a/b", "b/a", "a/a/a", "a/b/c"})

func anyTree(t *rapid.T) tree {
	files := tree{}
	for _, name := range rapid.SliceOfN(anyPath, 0, 6).Draw(t, "paths") {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(files)), func(other string) bool { return Within(name, other) || Within(other, name) }) {
			files[name] = rapid.SampledFrom([]string{"1", "2", "three", "->a", "->.."}).Draw(t, "content")
		}
	}
	return files
}

// runKilled ends the helper before one of its changes, unless it makes fewer.
func runKilled(t *rapid.T, task Task) {
	changes, ended := rapid.IntRange(0, 20).Draw(t, "changes before the kill"), make(chan struct{})
	beforeChange = func() {
		if changes--; changes < 0 {
			runtime.Goexit()
		}
	}
	go func() {
		defer close(ended)
		Do([]Task{task})
	}()
	<-ended
	beforeChange = func() {}
}

var anyKind = rapid.SampledFrom([]Kind{Fill, Follow, Copy})

var _ = Describe("A helper that is killed at any step", func() {
	It("leaves the next one to give a workload exactly its version's files", func() {
		Property(func(t *rapid.T, g Gomega) {
			s, kind := newSite(), anyKind.Draw(t, "kind")
			for range 4 {
				files := anyTree(t)
				task := s.next(kind, files)
				for range rapid.IntRange(0, 2).Draw(t, "kills") {
					runKilled(t, task)
				}
				if rapid.Bool().Draw(t, "this version starts") {
					g.Expect(Do([]Task{task}).Failure).To(BeEmpty())
					g.Expect(read(s.data)).To(Equal(files))
				}
			}
		})
	})

	It("leaves the version before it, when that starts again, the whole of one or the other", func() {
		Property(func(t *rapid.T, g Gomega) {
			s, kind, old, fresh := newSite(), anyKind.Draw(t, "kind"), anyTree(t), anyTree(t)
			first := s.next(kind, old)
			succeed(first)
			runKilled(t, s.next(kind, fresh))
			g.Expect(Do([]Task{first}).Failure).To(BeEmpty())
			g.Expect(read(s.data)).To(Or(Equal(old), Equal(fresh)))
		})
	})

	It("never loses what a workload has written", func() {
		Property(func(t *rapid.T, g Gomega) {
			s, kind, written := newSite(), anyKind.Draw(t, "kind"), tree{}
			succeed(s.next(kind, anyTree(t)))
			for i := range 6 {
				if name := anyPath.Draw(t, "written"); writePlainFile(filepath.Join(s.data, name), fmt.Sprint("written ", i)) {
					written[name] = fmt.Sprint("written ", i)
				}
				if task := s.next(kind, anyTree(t)); rapid.Bool().Draw(t, "killed") {
					runKilled(t, task)
				} else {
					g.Expect(Do([]Task{task}).Failure).To(BeEmpty())
				}
				for name, text := range written {
					g.Expect(read(s.data)).To(HaveKeyWithValue(name, text))
				}
			}
		})
	})
})

// writePlainFile writes a file unless a link, another file or a folder is in its way.
func writePlainFile(name, text string) bool {
	for at := name; filepath.Base(at) != "data"; at = filepath.Dir(at) {
		if _, err := os.Readlink(at); err == nil {
			return false
		}
	}
	return os.MkdirAll(filepath.Dir(name), 0o755) == nil && os.WriteFile(name, []byte(text), 0o644) == nil
}
