# Holds the shard files. It outlives the Jobs, so a count that is started again resumes.
#
# User or group 65532 must be able to write to it. Kubernetes sees to that for a ReadWriteMany volume
# only if its CSIDriver has `fsGroupPolicy: File`. Otherwise set the owner in the storage class or on
# the file server.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: nqueens-shards
spec:
  # Pods on many nodes write at once. Set storageClassName if the default class cannot do that.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
