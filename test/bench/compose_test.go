package bench

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

var project = flag.String("project", "", "a folder with a Compose project to convert, in the place of a made-up one")

// BenchmarkConvert times a whole conversion, whether that ends in a spec or a refusal.
func BenchmarkConvert(b *testing.B) {
	files := os.DirFS(*project)
	if *project == "" {
		var file strings.Builder
		file.WriteString("services:\n  web: {image: example.com/web, ports: ['80:8080']}\n")
		for i := range 30 {
			fmt.Fprintf(&file, "  s%d:\n    image: example.com/s%d:${TAG:-1}\n    environment:\n", i, i)
			for j := range 20 {
				fmt.Fprintf(&file, "    - SETTING_%d=http://s%d:8080/path\n", j, (i+j)%30)
			}
		}
		files = fstest.MapFS{"compose.yaml": {Data: []byte(file.String())}}
	}
	var err error
	for b.Loop() {
		_, err = compose.Convert(files, compose.Options{Images: "example.com/{{service}}:1"})
	}
	b.Log("The outcome:", err)
}
