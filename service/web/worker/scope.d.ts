/** What the files of this folder share. `files.py` joins them into one script, after the release's facts. */
declare const RELEASE: { root: string; offline: string; files: string[] };

interface WorkerGlobalScope extends Pick<ServiceWorkerGlobalScope, "clients" | "registration" | "skipWaiting"> {}
interface WorkerGlobalScopeEventMap
  extends Pick<
    ServiceWorkerGlobalScopeEventMap,
    "activate" | "fetch" | "install" | "notificationclick" | "push" | "pushsubscriptionchange"
  > {}
