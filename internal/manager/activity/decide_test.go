package activity

import (
	"errors"
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

func TestActivity(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Activity")
}

var now = time.Date(2027, 1, 8, 12, 0, 0, 0, time.UTC)

var _ = DescribeTable("An app that sleeps after ten minutes", func(idleFor time.Duration, routers reporting, sleepsIn time.Duration) {
	app := &v1alpha1.PreviewApp{}
	app.Spec.SleepAfterSeconds, app.Status.IdleSince = new(int32(600)), &metav1.Time{Time: now.Add(-24 * time.Hour)}
	at, _ := lifecycle.SleepsAt(app, postponeSleep(app, now.Add(-idleFor), routers, now))
	Expect(at.Sub(now)).To(Equal(sleepsIn))
},
	Entry("sleeps on time while routers can report", 10*time.Minute, reporting{}, time.Duration(0)),
	Entry("stays awake while no router could wake it", time.Hour, reporting{blocked: true}, 30*time.Second),
	Entry("waits for routers that have only just become able to report", time.Hour, reporting{interruptedAt: now.Add(-2 * time.Second)}, 3*time.Second),
	Entry("sleeps once they have caught up", 10*time.Minute, reporting{interruptedAt: now.Add(-5 * time.Second)}, time.Duration(0)),
	Entry("keeps the whole idle time of a recent visit", time.Minute, reporting{blocked: true, interruptedAt: now}, 9*time.Minute),
)

var _ = DescribeTable("A failed trial of the routers' write", func(err error, want bool) { Expect(isRefusal(err)).To(Equal(want)) },
	Entry("is a refusal if it is forbidden", apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("by a webhook")), true),
	Entry("is a refusal if the ConfigMap is missing", apierrors.NewNotFound(schema.GroupResource{}, ""), true),
	Entry("may pass if it is throttled", apierrors.NewTooManyRequests("", 1), false),
	Entry("may pass if a proxy answered", apierrors.NewGenericServerResponse(http.StatusBadGateway, "PATCH", schema.GroupResource{}, "", "", 0, true), false),
	Entry("may pass if nothing answered", errors.New("connection refused"), false),
)
