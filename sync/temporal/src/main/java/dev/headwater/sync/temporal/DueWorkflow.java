package dev.headwater.sync.temporal;

import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** What a schedule starts. It starts the connection's sync, unless one by hand is under way. */
@WorkflowInterface
public interface DueWorkflow {
  String TYPE = "HeadwaterDue";

  @WorkflowMethod(name = TYPE)
  void run(Job job);

  /** Temporal replays it from its history, so a change needs {@code Workflow.getVersion}. */
  final class Steps implements DueWorkflow {
    @Override
    public void run(Job job) {
      ChildWorkflowOptions options =
          ChildWorkflowOptions.newBuilder()
              .setWorkflowId(new Names(job.workspace()).syncWorkflow(job.connection()))
              .setParentClosePolicy(ParentClosePolicy.PARENT_CLOSE_POLICY_REQUEST_CANCEL)
              .build();
      try {
        Workflow.newChildWorkflowStub(SyncWorkflow.class, options).run(job);
      } catch (ChildWorkflowFailure ended) {
        if (ended.getCause() instanceof ApplicationFailure) {
          throw ended;
        }
        // It was cancelled, or another run has its id.
      }
    }
  }
}
