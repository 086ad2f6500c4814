# Apply this once nqueens-count has ended. Its log is the total, or names the missing shards.
apiVersion: batch/v1
kind: Job
metadata:
  name: nqueens-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: merge
          image: nqueens:local
          args: [merge, /shards/count]
          resources:
            limits:
              cpu: 1
              memory: 256Mi
          volumeMounts:
            - name: shards
              mountPath: /shards
              readOnly: true
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: shards
          persistentVolumeClaim:
            claimName: nqueens-shards
