package e2e_test

import (
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

// The wiki's services. The repository has no folder data, and the database's volume has that name too.
const (
	wikiWeb = `
  web:
    build: .
    ports: ["80:8080"]
    volumes: ["./data:/srv/data", "pages:/srv/pages"]`
	wikiDB = `
  db:
    image: postgres:17
    environment: {POSTGRES_PASSWORD: wiki}
    volumes: ["data:/var/lib/postgresql/data"]`
)

// wiki is a pull request's preview, which a source makes from a Compose file, and which has data in three volumes.
type wiki struct {
	preview *v1alpha1.PreviewApp
	repo    *repository
	request change.Change
	// claims are the volume claims that the preview had when its data was written.
	claims []types.UID
}

func wikiImage(commit string) string { return cluster.Repository + "/wiki:" + commit }

// openWiki opens the pull request and adds its source. It does not wait for the preview.
func openWiki(namespace string) *wiki {
	w := &wiki{preview: Preview(namespace, "wiki-pr-1"), repo: sharedGitea.newRepository()}
	w.request = w.repo.Open(change.Change{Title: "With data", Branch: "data"})
	w.commit("before", wikiWeb, wikiDB)
	secret, source := w.repo.source(namespace)
	secret.Name, source.Name, source.Spec.SecretRef.Name = "wiki-forge", "wiki", "wiki-forge"
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: v1alpha1.Image(wikiImage("{{sha}}"))}
	cluster.Add(secret, source)
	return w
}

// commit pushes a Compose file with these services, and the image that serves this page.
func (w *wiki) commit(page string, services ...string) string {
	commit := w.repo.Commit(w.request.Number, fstest.MapFS{
		"compose.yaml": {Data: []byte("services:" + strings.Join(services, "") + "\nvolumes: {data: {}, pages: {}}\n")},
		"Dockerfile":   {Data: []byte("FROM " + Image + "\n")},
	})
	PushPage(wikiImage(commit), page)
	return commit
}

func (w *wiki) currentClaims() (uids []types.UID) {
	for _, child := range cluster.Children(w.preview) {
		if claim, is := child.(*corev1.PersistentVolumeClaim); is {
			uids = append(uids, claim.UID)
		}
	}
	return uids
}

func (w *wiki) writeData() {
	By("writing to each volume of a Compose project's preview")
	ready(w.preview)
	runIn(w.preview, "app", "sh", "-c", "echo bound >/srv/data/note; echo named >/srv/pages/note")
	runIn(w.preview, "db", "sh", "-c", "echo stored >$PGDATA/note")
	w.claims = w.currentClaims()
	Expect(w.claims).To(HaveLen(3))
}

func (w *wiki) expectData() {
	GinkgoHelper()
	Expect(runIn(w.preview, "app", "cat", "/srv/data/note", "/srv/pages/note")).To(Equal("bound\nnamed"))
	Expect(runIn(w.preview, "db", "sh", "-c", "cat $PGDATA/note")).To(Equal("stored"))
	Expect(w.currentClaims()).To(ConsistOf(w.claims))
}

func (w *wiki) liveThroughCommit() {
	By("following a commit that builds the app anew, and swaps the order of the services")
	database := podsNamed(w.preview, "db")
	cluster.Await(w.preview, HaveField("Status.RunningCommit", w.commit("after", wikiDB, wikiWeb)), HaveReason(v1alpha1.ReasonAvailable))
	Expect(viaRouter(w.preview.Namespace).Page(w.preview.Status.URL)).To(Equal("200 after"))
	Expect(podsNamed(w.preview, "db")).To(Equal(database))
	w.expectData()
}
